package io.forager.catalog.internal.transaction;

import io.forager.catalog.internal.service.Reads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The metastore's part in a transaction. The client keeps the changes, and the metastore makes them
 * again whenever it is asked: to answer as if they had been made, and at last to commit them.
 */
public interface Transactions {
  /** The version at which a transaction first used an object that it changes. */
  record Use(List<String> path, boolean withContents, long version) {}

  /** The version of the whole catalog. */
  @Reads
  long version();

  /** Fails if a change would, after some others. Nothing is kept. */
  @Reads
  void rehearse(List<Call> earlier, Call change);

  /** The encoded result of a read after some changes, with a definer's rights if one is named. */
  @Reads
  byte[] answer(List<Call> earlier, Call read, @Nullable String definer);

  void commit(List<Call> changes, List<Use> uses);
}
