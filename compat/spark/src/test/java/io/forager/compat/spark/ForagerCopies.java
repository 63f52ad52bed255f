package io.forager.compat.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.forager.compat.Forager;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.SoftAssertions;

/** Has Forager copy Spark's tables, and Spark compare each copy with its source. */
final class ForagerCopies {
  /** Spark's Hive has no such SerDe, so the table's folder is read as JSON. */
  static final String HIVE_JSON = "STORED AS JSONFILE";

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private record Copy(String name, String source, String clauses) {}

  private final SparkSession spark;
  private final List<Copy> copies = new ArrayList<>();

  ForagerCopies(SparkSession spark) {
    this.spark = spark;
  }

  /** One copy for each set of clauses. The source has a unique {@code id}. */
  void add(String source, String... clauses) {
    for (String each : clauses) {
      copies.add(new Copy(source + "_" + copies.size(), source, each));
    }
  }

  void writeAndCompare(Forager forager, String warehouse) throws IOException, InterruptedException {
    StringBuilder script = new StringBuilder();
    for (Copy copy : copies) {
      script.append(
          "CREATE TABLE %s %s AS SELECT * FROM %s;\n"
              .formatted(copy.name, copy.clauses, copy.source));
    }
    Forager.run(Map.of("TZ", "UTC"), "sql", "--metastore", forager.uri(), "-e", script.toString());

    Map<String, Map<Long, JsonNode>> sources = new HashMap<>();
    SoftAssertions checks = new SoftAssertions();
    for (Copy copy : copies) {
      Map<Long, JsonNode> expected =
          sources.computeIfAbsent(copy.source, name -> rows(spark.table(name)));
      assertThat(expected).isNotEmpty();
      checks
          .assertThatCode(() -> compare(read(copy, warehouse), expected))
          .as("%s", copy)
          .doesNotThrowAnyException();
    }
    checks.assertAll();
  }

  private Dataset<Row> read(Copy copy, String warehouse) {
    return copy.clauses.equals(HIVE_JSON)
        ? spark
            .read()
            .schema(spark.table(copy.source).schema())
            .option("timestampFormat", "yyyy-MM-dd HH:mm:ss[.SSSSSS]")
            .json(warehouse + "/" + copy.name)
        : spark.table(copy.name);
  }

  private static void compare(Dataset<Row> table, Map<Long, JsonNode> expected) {
    Map<Long, JsonNode> found = rows(table);
    expected.forEach((id, row) -> assertThat((Object) found.get(id)).isEqualTo(row));
    assertThat(found.size()).isEqualTo(expected.size());
  }

  /** As JSON, in which binary values are comparable and the order of a map's keys is not. */
  private static Map<Long, JsonNode> rows(Dataset<Row> table) {
    Map<Long, JsonNode> rows = new TreeMap<>();
    String json = "to_json(struct(*), map('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'))";
    for (Row row : table.selectExpr("bigint(id)", json).collectAsList()) {
      try {
        assertThat((Object) rows.put(row.getLong(0), JSON.readTree(row.getString(1)))).isNull();
      } catch (JsonProcessingException e) {
        throw new AssertionError(e);
      }
    }
    return rows;
  }
}
