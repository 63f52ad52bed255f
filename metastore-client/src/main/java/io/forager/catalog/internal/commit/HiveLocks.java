package io.forager.catalog.internal.commit;

import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.util.List;

/** Hive's own calls that a write needs. Every metastore has them, and so does its catalog. */
public interface HiveLocks {
  /** Queues a request for an exclusive lock, and returns its id. */
  long request(TableName table);

  /** This is also the lock's heartbeat. Fails if the lock has expired. */
  boolean isHeld(long lock);

  void release(long lock);

  /** Those of the named partitions that exist. */
  List<Partition> partitions(Table table, List<String> names);
}
