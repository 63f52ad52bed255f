package io.forager.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Field;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Skipping the pages that cannot hold a least or greatest value never changes one. */
class ExtremesTest {
  private static final String ROWS =
      """
      SELECT id, -id AS falling, nullif(pmod(hash(id), 9973), 7) AS n,
        CAST(hash(id, 1) / 7 AS DECIMAL(30, 4)) AS wide, CAST(hash(id, 2) / 100 AS DECIMAL(12, 2)) AS price,
        if(id = 41234, double('NaN'), hash(id, 3)) AS ratio, id = 77777 AS rare,
        repeat('é', 40) || hash(id, 4) AS long_prefix, if(id > 90000, chr(65 + id % 5), NULL) AS late,
        date_add(DATE '1500-01-01', pmod(hash(id, 5), 300000)) AS day,
        timestamp_seconds(hash(id, 6)) AS moment, CAST(NULL AS INT) AS nothing
      FROM range(100000)
      """;

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC"})
  void prunedAndUnprunedExtremesAgree(String format, @TempDir Path home) {
    Warehouse.Builder builder = Warehouse.builder().zone(ZoneId.of("America/New_York"));
    try (Warehouse pruning = builder.embedded(home);
        Warehouse plain = builder.setting(Engine.PRUNING, "false").embedded(home)) {
      Session pruned = new Session(pruning);
      pruned.execute("CREATE TABLE t STORED AS " + format + " AS " + ROWS).close();
      List<Field> columns = pruning.table("default", "t").scan().columns();
      for (String calls : List.of("min($)", "max($)", "min($), max($)", "max($), count($)")) {
        String list =
            columns.stream()
                .map(column -> calls.replace("$", column.name()))
                .collect(Collectors.joining(", "));
        for (String filter :
            List.of("", " WHERE n % 100 = 3", " WHERE id BETWEEN 30000 AND 80000")) {
          String sql = "SELECT " + list + " FROM t" + filter;
          assertThat(Rows.lines(Rows.values(pruned, sql)))
              .as(sql)
              .isEqualTo(Rows.lines(Rows.values(new Session(plain), sql)));
        }
      }
    }
  }
}
