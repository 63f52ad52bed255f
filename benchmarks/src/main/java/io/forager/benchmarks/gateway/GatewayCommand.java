package io.forager.benchmarks.gateway;

import static java.util.Objects.requireNonNull;

import io.forager.app.Main;
import io.forager.benchmarks.gateway.GatewaySession.Summary;
import io.forager.benchmarks.tpch.DataOptions;
import io.forager.benchmarks.tpch.TpchData;
import io.forager.benchmarks.tpch.TpchFormat;
import io.forager.catalog.access.Principal;
import io.forager.scan.ColumnBatch;
import io.forager.scan.Warehouse;
import io.forager.shaded.thrift.TException;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times a server in a process of its own, whose answers are held to the embedded engine's. */
@Command(
    name = "gateway",
    description =
        "Times SELECT 1, a fetch of all of orders, and many sessions at once, through the SQL gateway.")
public final class GatewayCommand implements Callable<Integer> {
  private static final String ORDERS =
      "SELECT o_orderkey, o_totalprice, o_orderdate, o_clerk, o_comment FROM main.default.orders";
  private static final String ONE_CUSTOMER =
      "SELECT o_orderkey FROM main.default.orders WHERE o_custkey = ";

  @Mixin private DataOptions options = new DataOptions();

  @Option(
      names = "--statements",
      description = "How often SELECT 1 is timed, after as many untimed runs.")
  private int statements = 2000;

  @Option(names = "--runs", description = "Timed rounds of the rest, after as many untimed ones.")
  private int runs = 5;

  @Option(names = "--sessions", description = "How many sessions query at once.")
  private int sessions = 32;

  private interface Work {
    void run() throws TException, InterruptedException, ExecutionException;
  }

  @Override
  public Integer call() throws IOException, TException, InterruptedException, ExecutionException {
    Path folder = Files.createTempDirectory("forager-gateway");
    try {
      Path home = folder.resolve("home");
      String token;
      Map<String, Summary> answers = new HashMap<>();
      try (Warehouse warehouse = Warehouse.embedded(home)) {
        Session session = new Session(warehouse);
        register(session);
        token = warehouse.catalog().principals().createToken(Principal.ADMIN, 3600, "");
        Stream.concat(Stream.of("SELECT 1", ORDERS), customerQueries().stream())
            .forEach(sql -> answers.put(sql, summary(session, sql)));
      }
      int port = Programs.freePort();
      Process server = serve(home, port);
      try {
        measure(port, token, answers);
      } finally {
        Programs.stop(server);
      }
      System.out.println("All answers agree.");
      return 0;
    } finally {
      Programs.deleteTree(folder);
    }
  }

  private void register(Session session) throws IOException {
    TpchData data = options.data();
    data.generate(TpchFormat.PARQUET);
    String files = data.folder(TpchFormat.PARQUET).resolve("orders").toString();
    session.execute("CREATE EXTERNAL LOCATION tpch URL '" + files + "'").close();
    session
        .execute(
            "CREATE EXTERNAL TABLE main.default.orders (%s) LOCATION '%s'"
                .formatted(data.tables().get("orders"), files))
        .close();
  }

  private List<String> customerQueries() {
    return IntStream.range(0, sessions)
        .mapToObj(number -> ONE_CUSTOMER + (3 * number + 1))
        .toList();
  }

  private static Summary summary(Session session, String sql) {
    long rows = 0;
    long sum = 0;
    try (Result result = session.execute(sql)) {
      for (ColumnBatch batch : result) {
        rows += batch.size();
        for (int row = 0; row < batch.size(); row++) {
          sum += batch.column(0).getLong(row);
        }
      }
    }
    return new Summary(rows, sum);
  }

  private static Process serve(Path home, int port) throws IOException {
    int metastorePort = Programs.freePort();
    Path log = home.resolveSibling("log");
    Process server =
        Programs.start(
            log,
            List.of(
                Programs.java(),
                "-Xmx2g",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--home=" + home,
                "--port=" + metastorePort,
                "--http-port=0",
                "--sql-port=" + port));
    Programs.await(server, log, () -> Programs.metastoreAnswers(metastorePort));
    return server;
  }

  private void measure(int port, String token, Map<String, Summary> answers)
      throws IOException, TException, InterruptedException, ExecutionException {
    System.out.printf("%-44s%10s%10s%n", "ms", "median", "p99");
    try (GatewaySession session = new GatewaySession(port, token)) {
      time("SELECT 1", statements, () -> check(session, "SELECT 1", answers));
      time(
          "fetch %,d rows of 5 columns".formatted(requireNonNull(answers.get(ORDERS)).rows()),
          runs,
          () -> check(session, ORDERS, answers));
    }
    List<Callable<Boolean>> clients = new ArrayList<>();
    for (String sql : customerQueries()) {
      clients.add(
          () -> {
            try (GatewaySession session = new GatewaySession(port, token)) {
              check(session, sql, answers);
              return true;
            }
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      time(
          sessions + " sessions sign in and scan orders",
          runs,
          () -> {
            for (Future<Boolean> client : threads.invokeAll(clients)) {
              client.get();
            }
          });
    } finally {
      threads.shutdownNow();
    }
  }

  private static void check(GatewaySession session, String sql, Map<String, Summary> answers)
      throws TException {
    Summary answer = session.query(sql);
    if (!answer.equals(answers.get(sql))) {
      throw new IllegalStateException(sql + " gave " + answer + ", not " + answers.get(sql));
    }
  }

  private static void time(String label, int rounds, Work work)
      throws TException, InterruptedException, ExecutionException {
    double[] millis = new double[rounds];
    for (int round = -rounds; round < rounds; round++) {
      long start = System.nanoTime();
      work.run();
      millis[Math.max(round, 0)] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    System.out.printf("%-44s%10.2f%10.2f%n", label, millis[rounds / 2], millis[rounds * 99 / 100]);
  }
}
