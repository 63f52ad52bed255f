package io.forager.scan.internal.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.SparkPath;
import io.forager.catalog.internal.commit.HiveLocks;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Query;
import io.forager.testing.HiveRelease;
import io.forager.testing.LocalPostgres;
import io.forager.testing.StockHive;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes through Hive's own metastores. Pass -Dstock.hive=true. */
@EnabledIfSystemProperty(named = "stock.hive", matches = "true")
class StockCommitTest {
  @ParameterizedTest
  @EnumSource
  void writesUnderTheMetastoresLock(HiveRelease release, @TempDir Path outside) throws Exception {
    try (LocalPostgres postgres = new LocalPostgres();
        StockHive hive = new StockHive(release, postgres, Map.of());
        Warehouse warehouse = Warehouse.connect(hive.uri())) {
      Words words = new Words(warehouse, TableName.of("default", "words"));
      try (Query query = words.query();
          TableWrite write = query.writes().create(Words.definition("words"), List.of(), false)) {
        Words.stage(write, "mon/a", "tue/b");
        write.append();
      }
      IntStream.range(0, 4).parallel().forEach(i -> words.append("mon/" + i, "wed/" + i));
      assertThat(words.rows()).hasSize(10);
      assertThat(warehouse.catalog().partitions(words.table(), Map.of()).get(0).parameters())
          .containsEntry("numFiles", "5");

      HiveLocks locks = ServiceSource.of(warehouse.catalog(), HiveLocks.class);
      long lock = locks.request(words.name());
      CompletableFuture<Void> overwrite =
          CompletableFuture.runAsync(() -> words.overwrite("mon/x", "wed/y"));
      assertThatThrownBy(() -> overwrite.get(1, TimeUnit.SECONDS))
          .isInstanceOf(TimeoutException.class);
      assertThat(words.rows()).hasSize(10);
      locks.release(lock);
      overwrite.get();

      assertThat(words.rows()).containsExactly("mon/x", "tue/b", "wed/y");
      Path folder = Location.parse(words.table().location()).toLocalPath();
      assertThat(folder.toFile().list()).containsExactlyInAnyOrder("day=mon", "day=tue", "day=wed");
      Table lines =
          Table.external(
                  TableName.of("default", "lines"),
                  words.table().layout(),
                  List.of(),
                  Location.of(outside.resolve("lines")).toString())
              .withParameters(Map.of("EXTERNAL", "TRUE", "spark.sql.sources.provider", "json"));
      warehouse.catalog().createTable(lines);
      SparkPath.mend(warehouse.catalog(), lines);
      assertThat(warehouse.catalog().table(lines.name()).layout().format().serdeParameters())
          .containsEntry("path", lines.location());
      try (Query query = words.query()) {
        assertThatThrownBy(() -> query.writes().exportFolder(lines.location() + "/below"))
            .hasMessageContaining("the folder of table default.lines");
        assertThat(query.writes().exportFolder(lines.location() + "2").name()).isEqualTo("lines2");
      }

      assertThatThrownBy(warehouse.catalog()::begin)
          .hasMessageContaining("needs a Forager metastore");
      assertThatThrownBy(() -> warehouse.catalog().history().tableVersions(words.name()))
          .hasMessageContaining("needs a Forager metastore");
    }
  }
}
