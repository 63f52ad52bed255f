package io.forager.benchmarks.race;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.forager.benchmarks.tpch.DataOptions;
import io.forager.benchmarks.tpch.TpchFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Races the writers. */
@Command(
    name = "writes",
    description = {
      "Times CREATE TABLE AS of lineitem against DuckDB's COPY and Spark's CREATE TABLE AS.",
      "Forager's files are read back, Parquet by DuckDB, and their checksum must be the source's."
    })
public final class WritesCommand implements Callable<Integer> {
  private static final String ALL = "SELECT * FROM lineitem";

  /** What is written, in each engine's words; null where an engine cannot. */
  enum Shape {
    PARQUET(ALL, "", "USING parquet", "FORMAT parquet, PER_THREAD_OUTPUT"),
    ZSTD(
        ALL,
        "TBLPROPERTIES ('parquet.compression' = 'zstd')",
        "USING parquet OPTIONS (compression 'zstd')",
        "FORMAT parquet, PER_THREAD_OUTPUT, COMPRESSION zstd"),
    FEW_PARTITIONS("l_linenumber"),
    MANY_PARTITIONS("l_partkey % 500"),
    BUCKETS(
        ALL,
        "CLUSTERED BY (l_partkey) SORTED BY (l_partkey) INTO 16 BUCKETS",
        "USING parquet CLUSTERED BY (l_partkey) SORTED BY (l_partkey) INTO 16 BUCKETS",
        null),
    ORC(ALL, "STORED AS ORC", "USING orc OPTIONS (compression 'snappy')", null),
    TEXT(ALL, "STORED AS TEXTFILE", "USING csv", "FORMAT csv, PER_THREAD_OUTPUT"),
    JSON(ALL, "STORED AS JSONFILE", "USING json", "FORMAT json, PER_THREAD_OUTPUT"),
    AVRO(ALL, "STORED AS AVRO", null, null);

    final String query;
    final String forager;
    final @Nullable String spark;
    final @Nullable String duckDb;

    Shape(String partitionKey) {
      this(
          "SELECT *, " + partitionKey + " AS part FROM lineitem",
          "PARTITIONED BY (part)",
          "USING parquet PARTITIONED BY (part)",
          "FORMAT parquet, PARTITION_BY part");
    }

    Shape(String query, String forager, @Nullable String spark, @Nullable String duckDb) {
      this.query = query;
      this.forager = forager;
      this.spark = spark;
      this.duckDb = duckDb;
    }
  }

  private interface Engine {
    void execute(String sql) throws SQLException;
  }

  /** One engine's way to fill a folder, and how long each round took. */
  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  private record Entry(String name, Engine engine, String sql, Path folder, double[] millis) {}

  @Mixin private DataOptions options = new DataOptions();

  @Option(names = "--shapes", split = ",", description = "${COMPLETION-CANDIDATES}.")
  private List<Shape> shapes = List.of(Shape.PARQUET);

  @Option(names = "--without-spark", description = "Races only DuckDB.")
  private boolean withoutSpark;

  @Option(names = "--threads", description = "For each engine.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--warm-ups", description = "Untimed rounds.")
  private int warmUps = 2;

  @Option(names = "--runs", description = "Timed rounds.")
  private int runs = 3;

  @Override
  public Integer call() throws IOException, SQLException {
    boolean agreed = true;
    System.out.printf("%d threads, Java %s%n", threads, Runtime.version());
    System.out.printf("%-16s%-10s%10s%12s%8s%n", "", "", "median ms", "of Forager", "MB");
    try (Field field = new Field(options.data(), threads);
        SparkPeer spark = withoutSpark ? null : new SparkPeer(threads)) {
      Contestant duckDb = field.addDuckDb();
      Contestant forager = field.addForager(TpchFormat.PARQUET);
      if (spark != null) {
        spark.register(options.data(), TpchFormat.PARQUET);
      }
      for (Shape shape : shapes) {
        List<Entry> entries = new ArrayList<>();
        Path ours = field.scratch().resolve("forager");
        entries.add(createTable("forager", forager::execute, shape.forager, shape, ours));
        if (shape.duckDb != null) {
          Path folder = field.scratch().resolve("duckdb");
          String copy = "COPY (%s) TO '%s' (%s)".formatted(shape.query, folder, shape.duckDb);
          entries.add(new Entry("duckdb", duckDb::execute, copy, folder, new double[runs]));
        }
        if (spark != null && shape.spark != null) {
          Path folder = field.scratch().resolve("spark");
          entries.add(createTable("spark", spark::execute, shape.spark, shape, folder));
        }
        race(shape, entries);
        agreed &=
            shape.forager.startsWith("STORED AS")
                ? agree(forager, "sum(hash(*))", "copied", shape)
                : agree(duckDb, "sum(hash(t))", "'" + ours + "/**/*.parquet'", shape);
      }
    }
    System.out.println(agreed ? "All files agree." : "Some files DIFFER.");
    return agreed ? 0 : 1;
  }

  private Entry createTable(String name, Engine engine, String clauses, Shape shape, Path folder) {
    String sql =
        "CREATE TABLE copied %s LOCATION '%s' AS %s".formatted(clauses, folder, shape.query);
    return new Entry(name, engine, sql, folder, new double[runs]);
  }

  private void race(Shape shape, List<Entry> entries) throws IOException, SQLException {
    for (int round = -warmUps; round < runs; round++) {
      for (Entry entry : entries) {
        entry.engine.execute("DROP TABLE IF EXISTS copied");
        if (Files.exists(entry.folder)) {
          MoreFiles.deleteRecursively(entry.folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        long start = System.nanoTime();
        entry.engine.execute(entry.sql);
        entry.millis[Math.max(round, 0)] = (System.nanoTime() - start) / 1e6;
      }
    }
    for (Entry entry : entries) {
      System.out.printf(
          "%-16s%-10s%10.0f%11.2fx%8d%n",
          shape.name().toLowerCase(Locale.ROOT),
          entry.name,
          Race.median(entry.millis),
          Race.median(entry.millis) / Race.median(entries.get(0).millis),
          megabytes(entry.folder));
    }
  }

  private static boolean agree(Contestant reader, String checksum, String copy, Shape shape)
      throws SQLException {
    String query = "SELECT count(*), " + checksum + " FROM %s t";
    return reader
        .answer(query.formatted(copy))
        .differenceFrom(reader.answer(query.formatted("(" + shape.query + ")")))
        .isEmpty();
  }

  private static long megabytes(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum()
          >> 20;
    }
  }
}
