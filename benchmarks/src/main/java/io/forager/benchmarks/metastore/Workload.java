package io.forager.benchmarks.metastore;

import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.shaded.hive.api.Partition;
import io.forager.shaded.hive.api.Table;
import io.forager.shaded.hive.api.ThriftHiveMetastore;
import io.forager.shaded.thrift.TConfiguration;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TBinaryProtocol;
import io.forager.shaded.thrift.transport.TSocket;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tables of 20 columns, partitioned by day and by one of 20 regions. */
public final class Workload {
  static final String DATABASE = "default";
  static final int REGIONS = 20;

  private static final Layout LAYOUT =
      Layout.of(
          IntStream.range(0, 20)
              .mapToObj(
                  i -> Column.of("column_" + i, i % 2 == 0 ? DataType.BIGINT : DataType.STRING))
              .toList(),
          StorageFormat.PARQUET);
  private static final List<Column> KEYS =
      List.of(Column.of("dt", DataType.STRING), Column.of("region", DataType.INT));

  private Workload() {}

  /** Hive's generated client, with libthrift's own socket. */
  public static ThriftHiveMetastore.Client connect(int port) throws TException {
    TSocket socket =
        new TSocket(
            new TConfiguration(
                Integer.MAX_VALUE, Integer.MAX_VALUE, TConfiguration.DEFAULT_RECURSION_DEPTH),
            "127.0.0.1",
            port);
    socket.open();
    return new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
  }

  static Table table(String name) {
    return ToHive.table(
        io.forager.catalog.Table.managed(TableName.of(DATABASE, name), LAYOUT, KEYS));
  }

  static String day(int number) {
    return LocalDate.of(2000, 1, 1).plusDays(number).toString();
  }

  static List<Partition> partitions(
      String table, int first, int count, IntFunction<Map<String, String>> parameters) {
    return IntStream.range(first, first + count)
        .mapToObj(
            number ->
                ToHive.partition(
                    TableName.of(DATABASE, table),
                    new io.forager.catalog.Partition(
                        List.of(day(number / REGIONS), Integer.toString(number % REGIONS)),
                        LAYOUT,
                        null,
                        parameters.apply(number),
                        0)))
        .toList();
  }

  static void check(String what, long expected, long actual) {
    if (expected != actual) {
      throw new IllegalStateException(what + " gave " + actual + ", not " + expected);
    }
  }
}
