package io.forager.compat.connector;

import static java.util.stream.Collectors.joining;

import io.forager.compat.Forager;
import io.forager.testing.SparkApplication;
import io.forager.testing.SparkHome;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A Forager server, and a Spark application in local mode that has it as its default catalog. */
final class ConnectedSpark implements AutoCloseable {
  final SparkHome home;
  final Forager forager;
  private final SparkApplication spark;

  ConnectedSpark(SparkHome.Release release, Path folder) throws IOException, InterruptedException {
    home = SparkHome.install(release, folder.resolve("spark"));
    forager = Forager.serve(folder);
    List<String> options =
        new ArrayList<>(
            SparkApplication.withConnector(
                Forager.run("classpath", "spark").strip(), forager.uri()));
    options.addAll(List.of("--master", "local[2,2]"));
    for (String setting :
        List.of(
            "shuffle.partitions=2",
            "session.timeZone=UTC",
            "ansi.enabled=true",
            "sources.v2.bucketing.enabled=true",
            "sources.v2.bucketing.pushPartValues.enabled=true")) {
      options.addAll(List.of("--conf", "spark.sql." + setting));
    }
    spark = new SparkApplication(home, folder.resolve("spark.log"), options);
  }

  /** Runs statements in Spark, and gives the last one's rows, with commas between the values. */
  List<String> sql(String... statements) throws SQLException {
    List<Object[]> rows = List.of();
    for (String statement : statements) {
      rows = spark.run(statement);
    }
    return rows.stream()
        .map(row -> Stream.of(row).map(value -> Objects.toString(value, "")).collect(joining(",")))
        .toList();
  }

  String plan(String query) throws SQLException {
    return sql("EXPLAIN FORMATTED " + query).get(0);
  }

  @Override
  public void close() throws IOException {
    try (forager) {
      spark.close();
    }
  }
}
