package io.forager.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.scan.Warehouse;
import io.forager.testing.Fuzzing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged file gives rows or an error of our own, and takes little memory either way. */
class FileFuzzTest {
  private static final long MAX_ALLOCATION = 64 << 20;
  private static final String FLAT =
      """
      id, int(id % 7) AS n, if(id % 5 = 0, NULL, 'a' || id % 4) AS tag, 'é' || id * 977 AS name,
      id / 8 AS ratio, id % 3 = 0 AS flag, CAST(id * 1e20 AS DECIMAL(30,2)) AS huge,
      DATE '2024-01-01' + int(id) AS day, timestamp_seconds(id * 99991) AS time""";
  private static final String NESTED =
      "id, 'a' || id % 4 AS tag, array(id, NULL, 3) AS list, map('k' || id, named_struct('x', id)) AS pairs";

  @TempDir static Path folder;
  private static Warehouse warehouse;
  private static int tables;
  private final Session session = new Session(warehouse);

  @BeforeAll
  static void open() {
    warehouse = Warehouse.builder().threads(1).embedded(folder.resolve("home"));
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @ParameterizedTest
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          parquet | true  | TBLPROPERTIES ('parquet.compression'='none', 'parquet.page.row.count.limit'='20')
          parquet | false | TBLPROPERTIES ('parquet.bloom.filter.columns'='tag', 'parquet.compression'='zstd')
          orc     | true  | STORED AS ORC TBLPROPERTIES ('orc.compress'='none')
          orc     | false | STORED AS ORC TBLPROPERTIES ('orc.compress'='snappy')
          avro    | true  | STORED AS AVRO TBLPROPERTIES ('avro.output.codec'='none')
          avro    | false | STORED AS AVRO
          json    | true  | STORED AS JSONFILE
          csv     | false | USING csv OPTIONS (header true, multiLine true)
          csv     | true  | STORED AS TEXTFILE
          csv     | false | STORED AS TEXTFILE TBLPROPERTIES ('compression'='snappy')
                  | false | STORED AS SEQUENCEFILE
          """)
  void damageGivesRowsOrAClearError(String source, boolean nestedToo, String clauses)
      throws IOException {
    for (String columns : nestedToo ? List.of(FLAT, NESTED) : List.of(FLAT)) {
      String table = "t" + tables++;
      Path files = folder.resolve(table);
      session
          .execute(
              "CREATE TABLE %s %s LOCATION '%s' AS SELECT %s FROM range(50)"
                  .formatted(table, clauses, files, columns))
          .close();
      List<String> queries = new ArrayList<>();
      queries.add("SELECT * FROM " + table);
      queries.add("SELECT * FROM " + table + " WHERE id > 25 AND tag = 'a1' ORDER BY tag");
      queries.add("SELECT tag, count(*), max(id) FROM " + table + " GROUP BY tag");
      if (source != null) {
        queries.add("SELECT * FROM %s.`%s`".formatted(source, files));
      }
      assertThat(Rows.values(session, queries.get(0))).hasSize(50);
      fuzz(files, queries, new Fuzzing(clauses + columns));
    }
  }

  private void fuzz(Path files, List<String> queries, Fuzzing fuzzing) throws IOException {
    Path file;
    try (Stream<Path> listing = Files.list(files)) {
      file = listing.filter(Files::isRegularFile).findFirst().orElseThrow();
    }
    byte[] whole = Files.readAllBytes(file);
    Map<String, String> faults = new TreeMap<>();
    for (int round = 0; round < Fuzzing.rounds(25); round++) {
      Files.write(file, fuzzing.damage(whole));
      // Footers are cached by length and time.
      Files.setLastModifiedTime(file, FileTime.fromMillis(round * 1000L));
      String query = fuzzing.oneOf(queries);
      long before = Fuzzing.allocated();
      String fault = Faults.of(session, query);
      if (fault == null && Fuzzing.allocated() - before > MAX_ALLOCATION) {
        fault = "Allocates " + ((Fuzzing.allocated() - before) >> 20) + " MB";
      }
      if (fault != null) {
        faults.putIfAbsent(fault, "round " + round + ": " + query);
      }
    }
    assertThat(faults).isEmpty();
  }
}
