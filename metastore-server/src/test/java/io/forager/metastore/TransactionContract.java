package io.forager.metastore;

import static io.forager.metastore.CatalogContract.assertFails;
import static io.forager.metastore.CatalogFixture.path;
import static io.forager.metastore.CatalogFixture.withColumn;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.CatalogTransaction;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.History;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Transactions over metadata. */
interface TransactionContract extends CatalogFixture {
  private static void rename(Catalog catalog, TableName from, TableName to) {
    catalog.alterTable(from, catalog.table(from).withName(to), false);
  }

  @Test
  default void aTransactionSeesItsChangesAndTouchesNoFolderUntilItCommits() {
    Table old = filled("old", "mon");
    Table moved = filled("moved");
    TableName fresh = database().table("fresh");
    try (CatalogTransaction transaction = catalog().begin()) {
      transaction.createTable(old.withName(fresh).withLocation(null));
      transaction.addPartitions(fresh, List.of(Partition.of(old, List.of("tue"))), false);
      transaction.dropTable(old.name(), true);
      rename(transaction, moved.name(), database().table("arrived"));

      assertThat(transaction.tableNames(database())).containsExactly("arrived", "fresh");
      assertThat(transaction.partitionNames(fresh)).containsExactly("day=tue");
      assertThat(catalog().tableNames(database())).containsExactly("moved", "old");
      assertThat(path(old.location()).getParent().toFile().list())
          .containsExactlyInAnyOrder("moved", "old");
      transaction.commit();
    }
    assertThat(path(old.location()).getParent().toFile().list())
        .containsExactlyInAnyOrder("arrived", "fresh");
    assertThat(files(database().table("arrived"))).containsExactly("moved");
    assertThat(catalog().history().tableVersions(fresh))
        .extracting(History.Version::operation)
        .containsExactly("CREATE TABLE, ADD PARTITION");
  }

  @Test
  default void aTransactionThatIsClosedChangesNothing() {
    Table table = filled("t");
    CatalogTransaction transaction = catalog().begin();
    transaction.dropDatabase(database(), true);
    transaction.close();
    assertFails(ErrorCode.INVALID_OPERATION, "has ended", transaction::commit);
    assertThat(files(table.name())).containsExactly("t");
  }

  @Test
  default void aTransactionSwapsTables() {
    TableName left = filled("l").name();
    TableName right = filled("r", "mon").name();
    TableName spare = database().table("spare");
    try (CatalogTransaction transaction = catalog().begin()) {
      rename(transaction, left, spare);
      rename(transaction, right, left);
      rename(transaction, spare, right);
      transaction.addPartitions(
          left, List.of(Partition.of(transaction.table(left), List.of("tue"))), false);
      transaction.commit();
    }
    assertThat(files(left)).containsExactly("mon");
    assertThat(catalog().partitionNames(left)).containsExactly("day=mon", "day=tue");
    assertThat(files(right)).containsExactly("l");
  }

  @Test
  default void whatIsDroppedAndMadeAgainStartsEmpty() {
    Table table = filled("t", "mon");
    Table other = filled("u", "mon", "tue");
    try (CatalogTransaction transaction = catalog().begin()) {
      transaction.dropTable(table.name(), false);
      transaction.createTable(table.withLocation(null));
      transaction.addPartitions(table.name(), List.of(Partition.of(table, List.of("mon"))), false);
      transaction.dropPartitions(other.name(), List.of(List.of("mon")), true);
      transaction.addPartitions(other.name(), List.of(Partition.of(other, List.of("mon"))), false);
      transaction.commit();
    }
    assertThat(files(table.name())).isEmpty();
    assertThat(files(other.name())).containsExactly("tue");
    catalog().dropTable(table.name(), true);
    catalog().history().undrop(table.name());
    assertThat(files(table.name())).containsExactly("mon");
  }

  @Test
  default void aConflictFailsAllOfTheCommit() {
    Table contested = filled("contested");
    Table other = filled("other");
    CatalogTransaction loser = catalog().begin();
    CatalogTransaction bystander = catalog().begin();
    CatalogTransaction dropper = catalog().begin();
    loser.dropTable(other.name(), false);
    loser.alterTable(contested.name(), withColumn(contested, "lost"), false);
    bystander.createTable(
        bystander.table(contested.name()).withName(database().table("copy")).withLocation(null));
    dropper.dropDatabase(database(), true);

    catalog().alterTable(contested.name(), withColumn(contested, "won"), false);

    assertFails(ErrorCode.CONFLICT, "contested", loser::commit);
    assertFails(ErrorCode.CONFLICT, "database", dropper::commit);
    bystander.commit();
    assertThat(catalog().tableNames(database())).containsExactly("contested", "copy", "other");
    assertThat(files(other.name())).containsExactly("other");
  }

  @Test
  default void aChangeToATableThatWasRenamedMeanwhileIsAConflict() {
    Table table = filled("t");
    CatalogTransaction transaction = catalog().begin();
    transaction.dropTable(table.name(), true);
    rename(catalog(), table.name(), database().table("u"));
    assertFails(ErrorCode.CONFLICT, "does not exist", transaction::commit);
  }
}
