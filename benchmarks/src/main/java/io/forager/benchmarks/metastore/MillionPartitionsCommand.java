package io.forager.benchmarks.metastore;

import static io.forager.benchmarks.metastore.Workload.DATABASE;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.metastore.internal.Home;
import io.forager.shaded.hive.api.ThriftHiveMetastore.Client;
import io.forager.shaded.thrift.TException;
import io.forager.testing.LocalPostgres;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** A table too large for the cache, which the server streams from its database. */
@Command(
    name = "million-partitions",
    description = "Lists and filters 1,000,000 partitions on a server with a 1 GB heap.")
public final class MillionPartitionsCommand implements Callable<Integer> {
  private static final int PARTITIONS = 1_000_000;
  private static final int BATCH = 5000;
  private static final short ALL = -1;

  private interface Step {
    long run() throws TException;
  }

  @Override
  public Integer call() throws IOException, TException {
    try (LocalPostgres postgres = new LocalPostgres();
        ForagerProcess server = new ForagerProcess(postgres.createDatabase("forager"), "1g");
        Catalog catalog = Catalogs.connect(server.uri(), Map.of())) {
      Client client = Workload.connect(server.port());
      // As an import, which makes no folders.
      client.setMetaConf(
          HomeSignIn.SETTING,
          HomeSignIn.forCopying(Home.runningServer(server.home()).orElseThrow().token()).text());
      client.create_table(Workload.table("large"));
      time("Add", PARTITIONS, () -> load(client));
      time("Names", PARTITIONS, () -> client.get_partition_names(DATABASE, "large", ALL).size());
      time(
          "Filter on the first key",
          Workload.REGIONS,
          () ->
              client
                  .get_partitions_by_filter(
                      DATABASE, "large", "dt = '" + Workload.day(30_000) + "'", ALL)
                  .size());
      time(
          "Filter on the second key",
          PARTITIONS / Workload.REGIONS,
          () -> client.get_partitions_by_filter(DATABASE, "large", "region = 7", ALL).size());
      time(
          "All, Forager's client",
          PARTITIONS,
          () ->
              catalog.partitions(catalog.table(TableName.of(DATABASE, "large")), Map.of()).size());
    }
    return 0;
  }

  private static long load(Client client) throws TException {
    long added = 0;
    for (int first = 0; first < PARTITIONS; first += BATCH) {
      added +=
          client.add_partitions(
              Workload.partitions(
                  "large",
                  first,
                  BATCH,
                  number ->
                      Map.of(
                          "numFiles",
                          "" + number % 7,
                          "totalSize",
                          "" + 1000L * number,
                          "transient_lastDdlTime",
                          "" + (1_700_000_000 + number))));
    }
    return added;
  }

  private static void time(String name, long expected, Step step) throws TException {
    long start = System.nanoTime();
    Workload.check(name, expected, step.run());
    System.out.printf(
        "%-28s %,10d partitions %,8d ms%n",
        name, expected, (System.nanoTime() - start) / 1_000_000);
  }
}
