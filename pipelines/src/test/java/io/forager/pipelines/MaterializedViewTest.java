package io.forager.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.pipeline.Dataset.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A view equals its query's result, however little of it is computed again. */
class MaterializedViewTest extends InSchemas {
  private static final String SALES =
      """
      CREATE TABLE sales (n INT) PARTITIONED BY (day INT, shop STRING);
      INSERT INTO sales VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 2, 'a'), (4, 3, NULL);
      CREATE TABLE shops AS SELECT * FROM VALUES ('a', 10), ('b', 20) v(shop, rent);
      """;

  @Test
  void isSkippedUntilAnythingThatItUsesChanges() {
    admin.sql(
        """
        CREATE TABLE t AS SELECT 1 AS n; CREATE TABLE u AS SELECT 10 AS m;
        CREATE VIEW w AS SELECT n FROM t; CREATE FUNCTION f(x INT) RETURN x""");
    String id =
        pipeline("CREATE MATERIALIZED VIEW v AS SELECT f(n) + (SELECT max(m) FROM u) AS r FROM w");
    admin.run(id);
    Map<String, String> changes = new LinkedHashMap<>();
    changes.put("INSERT OVERWRITE t VALUES (2)", "12");
    changes.put("INSERT INTO u VALUES (20)", "22");
    changes.put("CREATE OR REPLACE VIEW w AS SELECT n * 2 AS n FROM t", "24");
    changes.put("CREATE OR REPLACE FUNCTION f(x INT) RETURN -x", "16");
    changes.forEach(
        (change, result) -> {
          admin.sql("ANALYZE TABLE t COMPUTE STATISTICS");
          admin.run(id);
          assertThat(admin.refresh(id, "v").state()).isEqualTo(State.UNCHANGED);
          admin.sql(change);
          admin.run(id);
          assertThat(rows("v")).as(change).containsExactly(result);
        });
  }

  @Test
  void isNeverSkippedIfItsQueryVaries() {
    String id =
        pipeline(
            """
        CREATE MATERIALIZED VIEW clock AS SELECT current_timestamp() AS t;
        CREATE MATERIALIZED VIEW dice AS SELECT (SELECT rand()) AS r;
        CREATE MATERIALIZED VIEW listing AS SELECT count(*) AS c FROM information_schema.tables""");
    admin.run(id);
    admin.run(id);
    assertThat(admin.pipelines.datasets(id))
        .hasSize(3)
        .allMatch(dataset -> dataset.refresh().state() == State.COMPLETED);
  }

  @Test
  void computesOnlyChangedPartitions() {
    admin.sql(SALES);
    String id =
        pipeline(
            "CREATE MATERIALIZED VIEW v PARTITIONED BY (d) AS SELECT day AS d, sum(n) AS total FROM sales GROUP BY day");
    admin.run(id);
    String files = "SELECT input_file_name() FROM v WHERE d = 2";
    List<String> untouched = admin.sql(files);
    admin.sql("INSERT INTO sales VALUES (10, 1, 'a'); ALTER TABLE sales DROP PARTITION (day = 3)");
    assertThat(admin.run(id)).contains("2 changed partitions");
    assertThat(admin.refresh(id, "v").filesRead()).isEqualTo(3);
    assertThat(admin.refresh(id, "v").rows()).isEqualTo(2);
    assertThat(admin.sql(files)).isEqualTo(untouched);
    assertThat(admin.sql("SHOW PARTITIONS v")).containsExactly("d=1", "d=2");
    assertThat(rows("v")).containsExactly("13 1", "3 2");
  }

  @Test
  void equalsItsQueryAfterRandomChanges() {
    admin.sql(SALES);
    List<String> queries =
        List.of(
            "SELECT n, day FROM sales WHERE n % 2 = 0",
            "SELECT sum(n * rent) AS r, day FROM sales JOIN shops USING (shop) GROUP BY day",
            "SELECT rank() OVER (PARTITION BY day ORDER BY n) AS r, day FROM sales",
            "SELECT rank() OVER (ORDER BY n) AS r, day FROM sales",
            "SELECT count(*) AS c, shop AS day FROM sales GROUP BY shop",
            "SELECT n - (SELECT max(n) FROM sales) AS r, day FROM sales",
            "SELECT sum(n) AS r, day FROM sales GROUP BY ROLLUP (day)",
            "SELECT rent, day FROM shops LEFT JOIN sales USING (shop)",
            "SELECT n, day % 2 AS day FROM sales",
            "SELECT n, day FROM sales ORDER BY n, day LIMIT 3");
    String id =
        pipeline(
            IntStream.range(0, queries.size())
                .mapToObj(
                    i ->
                        "CREATE MATERIALIZED VIEW v%d PARTITIONED BY (day) AS %s;"
                            .formatted(i, queries.get(i)))
                .collect(Collectors.joining("\n")));
    Random random = new Random(9);
    for (int step = 0; step < 8; step++) {
      admin.run(id);
      for (int i = 0; i < queries.size(); i++) {
        assertThat(rows("v" + i))
            .as("step %d: %s", step, queries.get(i))
            .containsExactlyInAnyOrderElementsOf(admin.sql(queries.get(i)));
      }
      String row =
          "VALUES (%d, %d, %s)"
              .formatted(
                  random.nextInt(50),
                  random.nextInt(4),
                  List.of("'a'", "'b'", "NULL").get(random.nextInt(3)));
      admin.sql(
          switch (step % 4) {
            case 0 -> "INSERT INTO sales " + row;
            case 1 -> "INSERT OVERWRITE sales " + row;
            case 2 ->
                "ALTER TABLE sales DROP IF EXISTS PARTITION (day = " + random.nextInt(4) + ")";
            default -> "INSERT INTO shops VALUES ('a', 1); INSERT INTO sales " + row;
          });
    }
  }
}
