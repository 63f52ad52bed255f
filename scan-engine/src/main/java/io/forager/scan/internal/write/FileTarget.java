package io.forager.scan.internal.write;

import io.forager.catalog.ForagerException;
import io.forager.scan.internal.commit.StagingStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a write's files go. Safe for many threads. */
interface FileTarget {
  /** The spelling of the partition with these values of its keys. */
  List<String> partition(List<@Nullable Object> key);

  StagingStream create(Destination destination);

  ForagerException failure(IOException cause);
}
