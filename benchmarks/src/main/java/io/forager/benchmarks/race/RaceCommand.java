package io.forager.benchmarks.race;

import io.forager.benchmarks.tpch.DataOptions;
import io.forager.benchmarks.tpch.TpchFormat;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sets up a {@link Race} from the command line. */
@Command(
    name = "race",
    description = {
      "Times queries on DuckDB and Forager through JDBC, warm, and compares their answers.",
      "Each ratio is the first column's time over that column's."
    })
public final class RaceCommand implements Callable<Integer> {
  private enum Engine {
    DUCKDB,
    FORAGER
  }

  @Mixin private DataOptions data = new DataOptions();

  @Option(names = "--suite", description = "${COMPLETION-CANDIDATES}.")
  private Suite suite = Suite.SCAN;

  @Option(names = "--query", split = ",", description = "Only these queries of the suite.")
  private List<String> names = List.of();

  @Option(names = "--sql", description = "A query to run in place of the suite. May be repeated.")
  private List<String> texts = List.of();

  @Option(names = "--engines", split = ",", description = "${COMPLETION-CANDIDATES}.")
  private List<Engine> engines = List.of(Engine.values());

  @Option(names = "--formats", split = ",", description = "Forager's; DuckDB reads Parquet.")
  private List<TpchFormat> formats = List.of(TpchFormat.values());

  @Option(names = "--hdfs", description = "Also runs Forager on a MiniDFSCluster.")
  private boolean hdfs;

  @Option(names = "--threads", description = "For each engine.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--warm-ups", description = "Untimed rounds.")
  private int warmUps = 6;

  @Option(
      names = "--warm-with",
      description = "A suite to warm the JVM on, so that with no warm-ups the queries are new.")
  private @Nullable Suite warmWith;

  @Option(
      names = "--plan-only",
      description = "Times EXPLAIN, which plans and does not run. Use one engine.")
  private boolean planOnly;

  @Option(names = "--runs", description = "Timed rounds.")
  private int runs = 7;

  @Override
  public Integer call() throws IOException, SQLException {
    List<Query> queries =
        queries().stream()
            .map(query -> planOnly ? new Query(query.name(), "EXPLAIN " + query.sql()) : query)
            .toList();
    try (Field field = new Field(suite.data(data.data()), threads)) {
      if (engines.contains(Engine.DUCKDB)) {
        field.addDuckDb();
      }
      if (engines.contains(Engine.FORAGER)) {
        for (TpchFormat format : formats) {
          field.addForager(format);
          if (hdfs) {
            field.addForagerOnHdfs(format);
          }
        }
      }
      Race race = new Race(field.contestants(), queries, runs);
      boolean agreed =
          warmWith == null || new Race(field.contestants(), warmWith.queries(), 1).run(1);
      agreed &= race.run(warmUps);
      System.out.printf(
          "Scale factor %s, %d threads, Java %s on %s, %d runs after %d warm-ups%n",
          data.data().scale(),
          threads,
          Runtime.version(),
          System.getProperty("os.arch"),
          runs,
          warmUps);
      race.report(System.out);
      if (field.contestants().size() > 1) {
        System.out.println(agreed ? "All answers agree." : "Some queries FAILED; see above.");
      }
      return agreed ? 0 : 1;
    }
  }

  private List<Query> queries() {
    if (!texts.isEmpty()) {
      return IntStream.range(0, texts.size())
          .mapToObj(index -> new Query("sql" + (index + 1), texts.get(index)))
          .toList();
    }
    List<Query> all = suite.queries();
    List<String> known = all.stream().map(Query::name).toList();
    if (!known.containsAll(names)) {
      throw new IllegalArgumentException("The queries of suite " + suite + " are " + known);
    }
    return all.stream().filter(query -> names.isEmpty() || names.contains(query.name())).toList();
  }
}
