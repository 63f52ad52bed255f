package io.forager.metastore.internal.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.AuditRecord;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.Metastore;
import io.forager.testing.LocalDatabase;
import io.forager.testing.LocalMariaDb;
import io.forager.testing.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupsTest {
  private static final TableName ORDERS = TableName.of("default", "orders");
  private static final Grant GRANT = new Grant("ann", Privilege.SELECT, Securable.table(ORDERS));
  private static final int BATCH = 10;

  @TempDir private Path folder;
  private Path home;
  private Path backup;
  private Table table;
  private List<Partition> partitions;

  @BeforeEach
  void backUpAHome() throws IOException {
    home = folder.resolve("home");
    backup = folder.resolve("backup");
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      Layout layout = Layout.of(List.of(new Column("id", "int", "键 🌲")), StorageFormat.ORC);
      catalog.createTable(Table.managed(ORDERS, layout, List.of(Column.of("k", DataType.STRING))));
      table = catalog.table(ORDERS);
      addPartitions(catalog, "a");
      addPartitions(catalog, "A");
      partitions = catalog.partitions(table, Map.of());
      catalog.principals().create(Principal.Kind.USER, "ann", null);
      catalog.principals().createToken("ann", 1000, "");
      catalog.governance().grant(List.of(GRANT));
      Backups.write(embedded(home), backup);
    }
  }

  @Test
  void movesACatalogToPostgresAndBack() throws IOException {
    assumeTrue(LocalPostgres.isInstalled(), "needs Debian's postgresql");
    try (LocalDatabase postgres = new LocalPostgres()) {
      roundTrip(postgres.createDatabase("restored"));
    }
  }

  @Test
  void movesACatalogToMariaDbAndBack() throws IOException {
    assumeTrue(LocalMariaDb.isInstalled(), "needs Debian's mariadb-server");
    try (LocalDatabase mariaDb = new LocalMariaDb()) {
      roundTrip(mariaDb.createDatabase("restored"));
    }
  }

  @Test
  void carriesHistoryAndDroppedTables() throws IOException {
    Path later = folder.resolve("later");
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      catalog.dropTable(ORDERS, false);
      assertThat(Backups.write(embedded(home), later).partitions()).isZero();
    }
    Backups.restore(embedded(home), later, true);
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      catalog.history().undrop(ORDERS);
      assertThat(catalog.partitions(table, Map.of())).isEqualTo(partitions);
      assertThat(catalog.history().definition(ORDERS, 1).table()).isEqualTo(table);
    }
  }

  @Test
  void discardsACatalogOnlyWhenToldTo() throws IOException {
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      addPartitions(catalog, "later");
    }
    assertThatThrownBy(() -> Backups.restore(embedded(home), backup, false))
        .hasMessageContaining("--replace");
    assertThatThrownBy(() -> Backups.write(embedded(home), backup)).hasMessageContaining("exists");
    Backups.restore(embedded(home), backup, true);
    assertHoldsTheBackup(home, Map.of());
  }

  @Test
  void refusesADamagedBackupAndKeepsTheCatalog() throws IOException {
    byte[] whole = Files.readAllBytes(backup);
    byte[] flipped = whole.clone();
    flipped[whole.length / 2] ^= 1;
    for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length - 1), new byte[0])) {
      Path file = Files.write(folder.resolve("damaged"), damaged);
      assertThatThrownBy(() -> Backups.restore(embedded(home), file, true))
          .hasMessage(file + " is not a Forager backup, or is damaged");
    }
    assertHoldsTheBackup(home, Map.of());
  }

  @Test
  void seesOneMomentWhileWritersGoOn() throws IOException {
    AtomicBoolean done = new AtomicBoolean();
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      CompletableFuture<Void> writer =
          CompletableFuture.runAsync(
              () -> {
                for (int round = 0; !done.get(); round++) {
                  addPartitions(catalog, round + "-");
                }
              });
      try {
        Backups.write(embedded(home), folder.resolve("busy"));
      } finally {
        done.set(true);
        writer.join();
      }
    }
    Path other = folder.resolve("other");
    assertThat(Backups.restore(embedded(other), folder.resolve("busy"), false).partitions() % BATCH)
        .isZero();
    // A torn copy would have events beyond its counter, which the next change would collide with.
    try (Catalog catalog = Catalogs.embedded(other, Map.of())) {
      addPartitions(catalog, "next");
    }
  }

  private void roundTrip(String url) throws IOException {
    Map<String, String> settings = Map.of(Metastore.DATABASE_URL, url);
    HomeDatabase shared = HomeDatabase.of(home, settings);
    assertThat(shared.installedVersion()).isZero();
    assertThat(Backups.restore(shared, backup, false))
        .isEqualTo(new Backups.Contents(1, 1, 2 * BATCH, null));
    assertHoldsTheBackup(home, settings);

    Backups.write(shared, folder.resolve("second"));
    Backups.restore(embedded(folder.resolve("other")), folder.resolve("second"), false);
    assertHoldsTheBackup(folder.resolve("other"), Map.of());
  }

  private void assertHoldsTheBackup(Path restored, Map<String, String> settings) {
    try (Catalog catalog = Catalogs.embedded(restored, settings)) {
      assertThat(catalog.tableNames(DatabaseName.DEFAULT)).containsExactly("orders");
      assertThat(catalog.table(ORDERS)).isEqualTo(table);
      assertThat(catalog.partitions(table, Map.of())).isEqualTo(partitions);
      assertThat(catalog.governance().grants(GRANT.on(), null)).containsExactly(GRANT);
      assertThat(catalog.principals().tokens()).hasSize(1);
      assertThat(catalog.governance().audit(0, Long.MAX_VALUE))
          .extracting(AuditRecord::action)
          .contains("GRANT");
    }
  }

  private void addPartitions(Catalog catalog, String prefix) {
    catalog.addPartitions(
        ORDERS,
        IntStream.range(0, BATCH)
            .mapToObj(key -> Partition.of(table, List.of(prefix + key)))
            .toList(),
        false);
  }

  private static HomeDatabase embedded(Path home) {
    return HomeDatabase.of(home, Map.of());
  }
}
