package io.forager.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;

/** The long-lived client. It runs all jobs until its input ends, and then checks their ledgers. */
public final class Client {
  private Client() {}

  public static void main(String[] arguments) throws Exception {
    Addresses server = Addresses.parse(arguments);
    Outages outages = new Outages();
    Sql setup = new JdbcSql(server);
    setup.execute(Inserts.TABLE);
    setup.execute(Overwrites.TABLE);
    setup.execute(ThriftCalls.TABLE);
    Duration often = Duration.ofMillis(500);
    Duration usual = Duration.ofSeconds(3);
    Duration seldom = Duration.ofSeconds(8);
    List<Worker> workers =
        List.of(
            new Worker("Thrift calls", new ThriftCalls(server), often, outages),
            new Worker("DDL", new Definitions(new JdbcSql(server)), usual, outages),
            new Worker("JDBC inserts", new Inserts(new JdbcSql(server), "jdbc"), usual, outages),
            new Worker(
                "gateway inserts", new Inserts(new GatewaySql(server), "gateway"), usual, outages),
            new Worker(
                "overwrites",
                new Overwrites(new JdbcSql(server), new GatewaySql(server)),
                usual,
                outages),
            new Worker("REST calls", new RestCalls(new RestClient(server)), usual, outages),
            new Worker("pipeline", new Updates(new RestClient(server), setup), seldom, outages));
    workers.forEach(Worker::start);
    outages.follow(new BufferedReader(new InputStreamReader(System.in, UTF_8)));
    for (Worker worker : workers) {
      worker.stop();
    }
    long failed = workers.stream().filter(worker -> !worker.conclude()).count();
    System.exit(failed == 0 ? 0 : 1);
  }
}
