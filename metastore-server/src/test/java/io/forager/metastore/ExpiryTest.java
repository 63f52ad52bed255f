package io.forager.metastore;

import static io.forager.metastore.CatalogContract.assertFails;
import static io.forager.metastore.CatalogFixture.withColumn;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.History;
import io.forager.catalog.Table;
import io.forager.metastore.internal.Home;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the retention period ends. Opening and closing a home sweeps it once. */
class ExpiryTest implements CatalogFixture {
  @TempDir Path home;
  private Catalog catalog;

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public DatabaseName database() {
    return DatabaseName.DEFAULT;
  }

  @Test
  void deletesDroppedDataAndOldVersionsButGoesOnCounting() throws Exception {
    catalog = Catalogs.embedded(home, Map.of());
    Table kept = filled("kept", "mon", "tue");
    catalog.dropPartitions(kept.name(), List.of(List.of("mon")), false);
    catalog.dropTable(filled("dropped", "wed").name(), false);
    filled("last");
    catalog.close();
    Path retained = home.resolve("warehouse/.forager-retained");
    assertThat(retained.toFile().list()).hasSize(2);

    Catalogs.embedded(home, Map.of("forager.retention", "0s")).close();

    assertThat(retained).doesNotExist();
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + Home.databaseFile(home));
        ResultSet left =
            database
                .createStatement()
                .executeQuery(
                    "SELECT (SELECT COUNT(*) FROM forager_partitions), (SELECT COUNT(*) FROM forager_events)")) {
      assertThat(List.of(left.getInt(1), left.getInt(2))).containsExactly(1, 1);
    }
    try (Catalog later = Catalogs.embedded(home, Map.of())) {
      History history = later.history();
      assertFails(
          ErrorCode.TABLE_NOT_FOUND, "expired", () -> history.undrop(database().table("dropped")));
      later.alterTable(kept.name(), withColumn(kept, "note"), false);
      assertThat(history.tableVersions(kept.name()))
          .extracting(History.Version::number)
          .containsExactly(4L, 3L);
      assertFails(
          ErrorCode.OBJECT_NOT_FOUND, "has expired", () -> history.restoreTable(kept.name(), 2));
      history.restoreTable(kept.name(), 3);
      assertThat(later.table(kept.name()).layout()).isEqualTo(kept.layout());
    }
  }
}
