package io.forager.benchmarks.race;

import io.forager.benchmarks.tpch.DataSet;
import io.forager.benchmarks.tpch.TpchFormat;
import io.forager.testing.Programs;
import io.forager.testing.SparkApplication;
import io.forager.testing.SparkHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Spark in local mode, in a process of its own, with the heap and collector that Forager has. */
final class SparkPeer implements Runner, AutoCloseable {
  private final Path folder = Files.createTempDirectory("forager-spark-peer");
  private final SparkApplication spark;

  /** The newest Spark, with no catalog but its own. */
  SparkPeer(int threads) throws IOException {
    this(SparkHome.Release.SPARK_4, threads, List.of());
  }

  /** {@code more} are options of {@code spark-submit}. */
  SparkPeer(SparkHome.Release release, int threads, List<String> more) throws IOException {
    List<String> options = new ArrayList<>(options(threads));
    options.addAll(more);
    spark =
        new SparkApplication(
            SparkHome.install(release, folder.resolve("spark")), folder.resolve("log"), options);
  }

  /** Spark's default of 200 shuffle partitions is meant for a cluster, and would slow it here. */
  static List<String> options(int threads) {
    return List.of(
        "--master", "local[" + threads + "]",
        "--driver-memory", "4g",
        "--driver-java-options", "-XX:+UseParallelGC",
        "--conf", "spark.sql.shuffle.partitions=" + 2 * threads,
        "--conf", "spark.log.level=WARN");
  }

  /** Makes the files tables of Spark's own, in a new database that becomes the current one. */
  void register(DataSet data, TpchFormat format) throws IOException, SQLException {
    data.generate(format);
    execute("CREATE DATABASE spark_catalog." + format.label());
    execute("USE spark_catalog." + format.label());
    for (String table : data.tables().keySet()) {
      String location = data.folder(format).resolve(table).toString().replace("'", "\\'");
      execute(
          "CREATE TABLE %s (%s) USING %s LOCATION '%s'"
              .formatted(table, data.tables().get(table), format.label(), location));
    }
  }

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Answer answer(Query query) throws SQLException {
    return execute(query.sql());
  }

  /** Returns once the statement has ended. */
  Answer execute(String sql) throws SQLException {
    return new Answer(spark.run(sql));
  }

  @Override
  public void close() throws IOException {
    spark.close();
    Programs.deleteTree(folder);
  }
}
