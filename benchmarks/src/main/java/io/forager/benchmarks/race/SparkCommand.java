package io.forager.benchmarks.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.benchmarks.tpch.DataOptions;
import io.forager.benchmarks.tpch.TpchFormat;
import io.forager.metastore.MetastoreServer;
import io.forager.testing.SparkApplication;
import io.forager.testing.SparkHome;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The races against Spark. */
@Command(
    name = "spark",
    description = {
      "Times Spark against Forager on the same files, and compares their answers.",
      "scan: scan-bound queries in one Spark, through its own reader and through the connector.",
      "tpch: TPC-H in Spark and in Forager's local engine, warm.",
      "start: whole processes that count a small table with a filter."
    })
public final class SparkCommand implements Callable<Integer> {
  private enum Event {
    SCAN(TpchFormat.PARQUET, 4, 5),
    TPCH(TpchFormat.ORC, 1, 2),
    START(TpchFormat.PARQUET, 1, 3);

    final TpchFormat format;
    final int warmUps;
    final int runs;

    Event(TpchFormat format, int warmUps, int runs) {
      this.format = format;
      this.warmUps = warmUps;
      this.runs = runs;
    }
  }

  private interface Answering {
    Answer to(String sql) throws SQLException, IOException;
  }

  private record Named(String name, Answering answering) implements Runner {
    @Override
    public Answer answer(Query query) throws SQLException, IOException {
      return answering.to(query.sql());
    }
  }

  /** A round takes Forager a fraction of Spark's time, and so warms its JVM less. */
  private static final int FORAGER_WARM_UPS = 4;

  @Mixin private DataOptions options = new DataOptions();

  @Parameters(description = "${COMPLETION-CANDIDATES}.")
  private Event event = Event.SCAN;

  @Option(names = "--format", description = "Default: ORC for tpch, else Parquet.")
  private @Nullable TpchFormat format;

  @Option(names = "--release", description = "${COMPLETION-CANDIDATES}.")
  private SparkHome.Release release = SparkHome.Release.SPARK_4;

  @Option(names = "--threads", description = "For each engine.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--warm-ups", description = "Untimed rounds.")
  private @Nullable Integer warmUps;

  @Option(names = "--runs", description = "Timed rounds.")
  private @Nullable Integer runs;

  @Override
  public Integer call() throws IOException, SQLException {
    TpchFormat files = format == null ? event.format : format;
    try (Field field = new Field(options.data(), threads)) {
      boolean agreed =
          switch (event) {
            case SCAN -> scan(field, files);
            case TPCH -> tpch(field, files);
            case START -> start(field, files);
          };
      System.out.println(agreed ? "All answers agree." : "Some queries FAILED; see above.");
      return agreed ? 0 : 1;
    }
  }

  private boolean scan(Field field, TpchFormat files) throws IOException, SQLException {
    try (MetastoreServer server = MetastoreServer.builder(field.home()).port(0).start()) {
      String table = "forager." + register(field, files) + ".lineitem";
      List<String> connector =
          SparkApplication.withConnector(launch("classpath", "spark").strip(), server.uri());
      try (SparkPeer spark = new SparkPeer(release, threads, connector)) {
        spark.register(options.data(), files);
        Runner ours = new Named("connector", sql -> spark.execute(sql.replace("lineitem", table)));
        return race(List.of(spark, ours), Suite.SCAN.queries());
      }
    }
  }

  private boolean tpch(Field field, TpchFormat files) throws IOException, SQLException {
    Contestant forager = field.addForager(files);
    List<Query> queries = Suite.TPCH.queries();
    try (SparkPeer spark = new SparkPeer(release, threads, List.of())) {
      spark.register(options.data(), files);
      return new Race(List.of(forager), queries, 1).run(FORAGER_WARM_UPS - 1)
          && race(List.of(spark, forager), queries);
    }
  }

  /** Spark is spared a metastore: it is given the table's folder. */
  private boolean start(Field field, TpchFormat files) throws IOException, SQLException {
    String table = register(field, files) + ".supplier";
    String folder = files.label() + ".`" + options.data().folder(files) + "/supplier`";
    SparkHome home = SparkHome.install(release, field.home().resolveSibling("spark"));
    Answering spark =
        sql -> {
          try (SparkApplication started =
              new SparkApplication(
                  home, home.folder().resolve("log"), SparkPeer.options(threads))) {
            return new Answer(started.run(sql.formatted(folder)));
          }
        };
    Answering forager =
        sql -> {
          String csv =
              launch("sql", "--home=" + field.home(), "--format=csv", "-e", sql.formatted(table));
          Long count = Long.valueOf(csv.lines().toList().get(1));
          return new Answer(List.<@Nullable Object[]>of(new Object[] {count}));
        };
    return race(
        List.of(new Named("spark", spark), new Named("forager", forager)),
        List.of(new Query("count", "SELECT count(*) FROM %s WHERE s_acctbal > 5000")));
  }

  /** Returns the tables' database, and leaves the home free for other processes. */
  private static String register(Field field, TpchFormat files) throws IOException, SQLException {
    try (Contestant forager = field.addForager(files)) {
      return forager.name();
    }
  }

  private boolean race(List<Runner> runners, List<Query> queries) {
    int timed = runs == null ? event.runs : runs;
    int untimed = warmUps == null ? event.warmUps : warmUps;
    Race race = new Race(runners, queries, timed);
    boolean agreed = race.run(untimed);
    System.out.printf(
        "%s, scale factor %s, %d threads, %d runs after %d warm-ups%n",
        release, options.data().scale(), threads, timed, untimed);
    race.report(System.out);
    return agreed;
  }

  /** Runs {@code bin/forager}, and returns what it printed. */
  private static String launch(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Path.of(System.getProperty("forager.checkout", "."), "bin/forager").toString());
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed");
    }
    return output;
  }
}
