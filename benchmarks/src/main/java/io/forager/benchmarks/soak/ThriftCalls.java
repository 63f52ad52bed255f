package io.forager.benchmarks.soak;

import io.forager.benchmarks.metastore.Workload;
import io.forager.shaded.hive.api.ThriftHiveMetastore;
import io.forager.shaded.thrift.TException;
import java.util.List;

/** Adds, lists and drops partitions with Hive's generated client, on a new connection each step. */
final class ThriftCalls implements Job {
  static final String TABLE = "CREATE TABLE parts (x INT) PARTITIONED BY (n INT)";
  private static final String DATABASE = "default";
  private static final String NAME = "parts";
  private static final int KEPT = 20;

  private final Addresses server;
  private final Ledger ledger = new Ledger("Partitions");

  ThriftCalls(Addresses server) {
    this.server = server;
  }

  @Override
  public void step(int number) throws Exception {
    ThriftHiveMetastore.Client hive = Workload.connect(server.thrift());
    try {
      ledger.add(number, () -> hive.append_partition(DATABASE, NAME, List.of("" + number)));
      List<Integer> found = check(hive);
      for (int old : found.stream().filter(other -> other <= number - KEPT).toList()) {
        ledger.remove(old, () -> hive.drop_partition(DATABASE, NAME, List.of("" + old), true));
      }
    } finally {
      hive.getInputProtocol().getTransport().close();
    }
  }

  @Override
  public void checkAll() throws TException {
    ThriftHiveMetastore.Client hive = Workload.connect(server.thrift());
    try {
      check(hive);
    } finally {
      hive.getInputProtocol().getTransport().close();
    }
  }

  private List<Integer> check(ThriftHiveMetastore.Client hive) throws TException {
    List<Integer> found =
        hive.get_partitions(DATABASE, NAME, (short) -1).stream()
            .map(partition -> Integer.valueOf(partition.getValues().get(0)))
            .toList();
    ledger.check(0, found);
    return found;
  }
}
