package io.forager.compat.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.compat.EmbeddedDriver;
import io.forager.testing.sql.RandomQueries;
import io.forager.testing.sql.RandomTables;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random whole queries, on files that Spark wrote, must give Spark's rows. */
class QueriesTest {
  private static final int ROWS = 14;
  private static final int FIRST_SEED = Integer.getInteger("seed", 1);
  private static final int QUERIES = Integer.getInteger("queries", 100);

  @Test
  void agreesWithSpark(@TempDir Path folder) throws Exception {
    SparkSession spark = LocalSpark.newSession();
    // Compiling each query would take longer than running it.
    spark.conf().set("spark.sql.codegen.wholeStage", false);
    spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    spark.conf().set("spark.sql.adaptive.enabled", false);
    List<String> views = new ArrayList<>();
    RandomTables.queries(ROWS)
        .forEach(
            (name, rows) -> {
              String files = folder.resolve(name).toString();
              spark.sql(rows).write().parquet(files);
              spark.sql(rows).createOrReplaceTempView(name);
              views.add(
                  "CREATE TEMPORARY VIEW %s AS SELECT * FROM parquet.`%s`".formatted(name, files));
            });
    Map<String, List<String>> expected = new LinkedHashMap<>();
    for (int seed = FIRST_SEED; seed < FIRST_SEED + QUERIES; seed++) {
      String sql = new RandomQueries(seed, ROWS, false).query();
      try {
        expected.put(sql, ask(spark, sql));
      } catch (AnalysisException refused) {
        System.out.println("Spark refuses " + refused.getCondition() + ": " + sql);
      }
    }

    List<String> different = new ArrayList<>();
    try (EmbeddedDriver driver = new EmbeddedDriver(folder.resolve("home"));
        Connection connection = driver.connect();
        Statement statement = connection.createStatement()) {
      for (String view : views) {
        statement.execute(view);
      }
      for (Map.Entry<String, List<String>> query : expected.entrySet()) {
        List<String> ours = ask(statement, query.getKey());
        if (!ours.equals(query.getValue())) {
          different.add(query.getKey() + "\n gives " + ours + "\n not   " + query.getValue());
        }
      }
    }
    System.out.printf("%d queries compared; %d differ%n", expected.size(), different.size());
    assertThat(different).isEmpty();
    assertThat(expected.values())
        .filteredOn(rows -> !rows.isEmpty())
        .hasSizeGreaterThan(QUERIES / 2);
  }

  private static List<String> ask(SparkSession spark, String sql) throws AnalysisException {
    return RandomTables.lines(
        spark.sql(sql).collectAsList().stream()
            .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
            .toList());
  }

  private static List<String> ask(Statement statement, String sql) {
    List<List<Object>> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        while (row.size() < result.getMetaData().getColumnCount()) {
          row.add(result.getObject(row.size() + 1));
        }
        rows.add(row);
      }
    } catch (SQLException e) {
      return List.of(e.toString());
    }
    return RandomTables.lines(rows);
  }
}
