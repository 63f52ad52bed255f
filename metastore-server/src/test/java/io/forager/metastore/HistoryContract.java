package io.forager.metastore;

import static io.forager.metastore.CatalogContract.assertFails;
import static io.forager.metastore.CatalogFixture.path;
import static io.forager.metastore.CatalogFixture.withColumn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.forager.catalog.Constraint;
import io.forager.catalog.Database;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.History;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Versions, restoring and undropping. */
interface HistoryContract extends CatalogFixture {
  @Test
  default void numbersEachChangeOfATableAndItsPartitions() {
    long start = System.currentTimeMillis();
    Table table = filled("t", "mon", "tue");
    TableName renamed = database().table("u");
    catalog().alterTable(table.name(), withColumn(table, "note"), true);
    catalog().dropPartitions(table.name(), List.of(List.of("mon")), false);
    catalog().alterTable(table.name(), catalog().table(table.name()).withName(renamed), false);

    History history = catalog().history();
    assertThat(history.tableVersions(renamed))
        .allMatch(version -> version.millis() >= start && !version.principal().isEmpty())
        .extracting(History.Version::number, History.Version::operation)
        .containsExactly(
            tuple(5L, "RENAME TABLE"),
            tuple(4L, "DROP PARTITION"),
            tuple(3L, "ALTER TABLE"),
            tuple(2L, "ADD PARTITION"),
            tuple(1L, "CREATE TABLE"));
    assertThat(history.definition(renamed, 2).table()).isEqualTo(table);
    assertThat(history.definition(renamed, 5).table()).isEqualTo(catalog().table(renamed));
    assertFails(
        ErrorCode.OBJECT_NOT_FOUND, "versions 1 to 5", () -> history.definition(renamed, 6));
    assertThat(history.tableVersions(filled("t").name())).hasSize(1);
  }

  @Test
  default void restoresColumnsAndPartitionsAcrossARename() {
    Table table = filled("t", "mon", "tue", "wed");
    TableName renamed = database().table("u");
    catalog().alterTable(table.name(), withColumn(table, "note"), true);
    catalog().dropPartitions(table.name(), List.of(List.of("mon")), false);
    catalog()
        .renamePartition(table.name(), List.of("tue"), Partition.of(table, List.of("tuesday")));
    catalog().addPartitions(table.name(), List.of(Partition.of(table, List.of("thu"))), false);
    catalog().alterTable(table.name(), catalog().table(table.name()).withName(renamed), false);

    catalog().history().restoreTable(renamed, 2);

    assertThat(catalog().partitionNames(renamed))
        .containsExactly("day=mon", "day=thu", "day=tue", "day=wed");
    assertThat(files(renamed)).containsExactly("mon", "tue", "wed");
    assertThat(catalog().table(renamed).layout()).isEqualTo(table.layout());
    assertThat(catalog().partitions(catalog().table(renamed), Map.of()))
        .allMatch(partition -> partition.layout().equals(table.layout()));
    assertThat(catalog().history().tableVersions(renamed).get(0).operation())
        .isEqualTo("RESTORE METADATA");
  }

  @Test
  default void aRestoreOfFilesThatAreGoneChangesNothing() {
    Table table = filled("t", "mon", "tue");
    catalog().alterTable(table.name(), withColumn(table, "note"), true);
    catalog().dropPartitions(table.name(), List.of(List.of("mon")), false);
    catalog().dropPartitions(table.name(), List.of(List.of("tue")), true);
    assertFails(
        ErrorCode.INVALID_OPERATION,
        "day=tue are gone",
        () -> catalog().history().restoreTable(table.name(), 2));
    assertThat(catalog().history().tableVersions(table.name())).hasSize(5);
    assertThat(catalog().table(table.name()).layout().columns()).hasSize(2);
    assertThat(path(table.location())).isEmptyDirectory();
  }

  @Test
  default void restoresALocationOnlyWhileItExists(@TempDir Path first, @TempDir Path second)
      throws IOException {
    TableName name = database().table("external");
    catalog()
        .createTable(
            Table.external(
                name, Layout.of(List.of(ID), StorageFormat.ORC), List.of(), first.toString()));
    catalog().alterTable(name, catalog().table(name).withLocation(second.toString()), false);
    catalog().history().restoreTable(name, 1);
    assertThat(path(catalog().table(name).location())).isEqualTo(first);
    Files.delete(second);
    assertFails(
        ErrorCode.INVALID_OPERATION, "are gone", () -> catalog().history().restoreTable(name, 2));
  }

  @Test
  default void restoresADatabase() {
    Database old = catalog().database(database());
    catalog().alterDatabase(new Database(database(), null, null, null, null, 0, Map.of("k", "v")));
    filled("t");
    catalog().history().restoreDatabase(database(), 1);
    assertThat(catalog().database(database())).isEqualTo(old);
    assertThat(catalog().history().databaseVersions(database()))
        .extracting(History.Version::operation)
        .containsExactly("RESTORE METADATA", "ALTER DATABASE", "CREATE DATABASE");
  }

  @Test
  default void undropsTheLastTableOfAName() {
    Table first = filled("t", "mon", "tue");
    Constraint key =
        new Constraint(
            Constraint.Kind.PRIMARY_KEY,
            "key",
            first.name(),
            "id",
            1,
            null,
            null,
            new Constraint.Traits(false, false, true));
    catalog().addConstraint(List.of(key));
    catalog().dropTable(first.name(), false);
    assertThat(path(first.location())).doesNotExist();
    Table second = filled("t");
    assertFails(
        ErrorCode.ALREADY_EXISTS, "Rename it", () -> catalog().history().undrop(first.name()));
    catalog().dropDatabase(database(), true);
    catalog().createDatabase(Database.named(database()));
    assertThat(catalog().history().droppedTables(database())).hasSize(2);

    catalog().history().undrop(second.name());
    assertThat(files(second.name())).containsExactly("t");
    catalog().dropTable(second.name(), true);
    catalog().history().undrop(first.name());
    assertThat(catalog().table(first.name())).isEqualTo(first);
    assertThat(files(first.name())).containsExactly("mon", "tue");
    assertThat(catalog().constraints(first.name())).containsExactly(key);
    assertThat(catalog().history().tableVersions(first.name())).hasSize(5);

    catalog().dropTable(first.name(), true);
    assertFails(
        ErrorCode.TABLE_NOT_FOUND, "purged", () -> catalog().history().undrop(first.name()));
  }

  @Test
  default void anUndropLeavesAnotherTablesFolderAlone() {
    Table dropped = filled("t");
    catalog().dropTable(dropped.name(), false);
    catalog()
        .createTable(
            Table.external(
                database().table("heir"), dropped.layout(), List.of(), dropped.location()));
    assertFails(
        ErrorCode.INVALID_OPERATION,
        "another table",
        () -> catalog().history().undrop(dropped.name()));
    assertThat(files(database().table("heir"))).isEmpty();
  }
}
