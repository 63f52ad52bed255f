package io.forager.compat.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.compat.Forager;
import io.forager.testing.HiveRelease;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.AbortTxnRequest;
import org.apache.hadoop.hive.metastore.api.AddForeignKeyRequest;
import org.apache.hadoop.hive.metastore.api.AddPrimaryKeyRequest;
import org.apache.hadoop.hive.metastore.api.AllocateTableWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.CommitTxnRequest;
import org.apache.hadoop.hive.metastore.api.CreateCatalogRequest;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.ForeignKeysRequest;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.HiveObjectType;
import org.apache.hadoop.hive.metastore.api.OpenTxnRequest;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeBag;
import org.apache.hadoop.hive.metastore.api.PrivilegeGrantInfo;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;

class MigrationTest extends MigrationFixture {
  @Test
  void copiesEverythingAndThenCatchesUp() throws Exception {
    fillHive();
    Path shop = folder.resolve("shop");
    Files.delete(shop.resolve("orders/k=a%2F3"));
    Path kept = Files.writeString(shop.resolve("customers/data"), "rows");

    assertThat(copy("import"))
        .contains("tables 3 3 3 0 0", "partitions 600 600 600 0 0")
        .contains("functions 1 1 1", "constraints 2 2 2", "SELECT on shop.orders to bob");
    assertThat(forager.get_database(SHOP).getDescription()).isEqualTo("商店 🌲");
    assertThat(forager.get_databases("@spark#")).as("a governed catalog's").isEmpty();
    assertThat(
            Forager.run("sql", "-e", "SHOW CATALOGS", "--home=" + folder.resolve("home"))
                .contains("spark"))
        .isEqualTo(hasCatalogs());
    for (String name : List.of("orders", "customers", "recent")) {
      assertThat(table(forager, name))
          .usingRecursiveComparison()
          .comparingOnlyFields(
              "tableType",
              "owner",
              "createTime",
              "parameters",
              "sd.location",
              "sd.cols",
              "viewOriginalText")
          .isEqualTo(table(hive, name));
    }
    assertThat(partitions(forager, "orders")).isEqualTo(partitions(hive, "orders"));
    assertThat(distinct(forager.get_table_column_statistics(SHOP, "customers", "id"))).isEqualTo(7);
    assertThat(distinct(forager.get_partition_column_statistics(SHOP, "orders", "k=a%2F1", "id")))
        .isEqualTo(9);
    assertThat(
            forager
                .get_foreign_keys(new ForeignKeysRequest(null, null, SHOP, "orders"))
                .getForeignKeys())
        .extracting(SQLForeignKey::getFk_name)
        .containsExactly("fk");
    assertThat(shop.resolve("orders/k=a%2F3")).doesNotExist();
    assertThat(copy("import"))
        .contains("tables 3 3 0 0 0", "partitions 600 600 0 0 0")
        .contains("functions 1 1 0 0 0", "constraints 2 2 0 0 0");

    forager.create_table(definition("our_own"));
    Table orders = table(hive, "orders");
    orders.getSd().addToCols(new FieldSchema("note", "string", null));
    hive.alter_table_with_cascade(SHOP, "orders", orders, true);
    addPartitions(hive, "orders", 600, 2);
    hive.drop_partition(SHOP, "orders", List.of("a/0"), false);
    hive.drop_table(SHOP, "customers", false);
    hive.drop_function(SHOP, "shout");

    assertThat(copy("import")).contains("tables 2 2 0 1 1", "partitions 601 601 2 599 1");
    assertThat(forager.get_all_tables(SHOP)).containsExactly("orders", "our_own", "recent");
    assertThat(partitions(forager, "orders")).isEqualTo(partitions(hive, "orders"));
    assertThat(forager.get_functions(SHOP, "*")).isEmpty();
    assertThat(kept).hasContent("rows");
    assertThat(shop.resolve("orders/k=a%2F0")).isDirectory();
  }

  @Test
  void leavesAnotherTableOfTheSameNameAloneAndCopiesTheRest() throws Exception {
    createShop();
    forager.create_database(new Database(SHOP, null, null, Map.of()));
    hive.create_table(definition("clash"));
    hive.create_table(definition("other"));
    forager.create_table(definition("clash"));
    Table ours = table(forager, "clash");

    assertThatThrownBy(() -> copy("import")).hasMessageContainingAll("shop.clash", "left as it is");
    assertThat(table(forager, "clash")).isEqualTo(ours);
    assertThat(forager.get_all_tables(SHOP)).containsExactly("clash", "other");
  }

  @Test
  void storesAnAcidTablesWriteIdsOnceNoTransactionIsOpen() throws Exception {
    createShop();
    Table acid = definition("ledger");
    acid.putToParameters("transactional", "true");
    CreateTableRequest request = new CreateTableRequest(acid);
    request.setProcessorCapabilities(List.of("HIVEFULLACIDWRITE"));
    if (release == HiveRelease.HIVE_4_1) {
      hive.create_table_req(request);
    } else {
      hive.create_table(acid);
    }
    hive.commit_txn(new CommitTxnRequest(write()));
    hive.abort_txn(new AbortTxnRequest(write()));
    long open = write();

    assertThatThrownBy(() -> copy("import"))
        .hasMessageContainingAll("shop.ledger", "open transaction");
    assertThat(forager.get_all_tables(SHOP)).isEmpty();
    hive.commit_txn(new CommitTxnRequest(open));
    copy("import");
    assertThat(table(forager, "ledger").getParameters())
        .containsEntry("forager.valid.write.ids", "shop.ledger:3:" + Long.MAX_VALUE + "::2");
    assertThatThrownBy(() -> forager.alter_table(SHOP, "ledger", table(forager, "ledger")))
        .hasMessageContaining("transactional");
  }

  @Test
  void exportCarriesBackWhatHappenedAfterTheSwitch() throws Exception {
    createShop();
    hive.create_table(definition("orders", "k"));
    hive.create_table(definition("dropped"));
    addPartitions(hive, "orders", 0, 3);
    Path kept = Files.writeString(folder.resolve("shop/dropped/data"), "rows");
    copy("import");

    hive.create_table(definition("hives_own"));
    forager.drop_table(SHOP, "dropped", false);
    forager.drop_partition(SHOP, "orders", List.of("a/0"), true);
    forager.create_table(definition("returns", "k"));
    addPartitions(forager, "returns", 0, 2);
    forager.update_partition_column_statistics(statistics("returns", "k=a%2F1", 4));
    Table orders = table(forager, "orders");
    orders.getSd().addToCols(new FieldSchema("note", "string", null));
    forager.alter_table_with_cascade(SHOP, "orders", orders, true);

    assertThat(copy("export")).contains("tables 2 2 1 1 1", "partitions 4 4 2 2 1");
    assertThat(hive.get_all_tables(SHOP))
        .containsExactlyInAnyOrder("hives_own", "orders", "returns");
    for (String name : List.of("orders", "returns")) {
      assertThat(table(hive, name).getSd().getLocation())
          .isEqualTo(table(forager, name).getSd().getLocation());
      assertThat(table(hive, name).getSd().getCols())
          .isEqualTo(table(forager, name).getSd().getCols());
      assertThat(partitions(hive, name)).isEqualTo(partitions(forager, name));
    }
    assertThat(distinct(hive.get_partition_column_statistics(SHOP, "returns", "k=a%2F1", "id")))
        .isEqualTo(4);
    assertThat(kept).hasContent("rows");
    assertThat(copy("export")).contains("tables 2 2 0 0 0", "partitions 4 4 0 0 0");
  }

  /** Opens a transaction that writes to the ACID table. */
  private long write() throws TException {
    List<Long> transaction = hive.open_txns(new OpenTxnRequest(1, "ada", "localhost")).getTxn_ids();
    AllocateTableWriteIdsRequest request = new AllocateTableWriteIdsRequest(SHOP, "ledger");
    request.setTxnIds(transaction);
    if (release != HiveRelease.HIVE_2_3) {
      hive.allocate_table_write_ids(request);
    }
    return transaction.get(0);
  }

  private boolean hasCatalogs() {
    return release != HiveRelease.HIVE_2_3;
  }

  private void fillHive() throws TException {
    CreateCatalogRequest catalog = new CreateCatalogRequest();
    catalog.setCatalog(new Catalog("spark", "file:" + folder.resolve("spark")));
    if (hasCatalogs()) {
      hive.create_catalog(catalog);
    }
    createShop();
    hive.create_table(definition("orders", "k"));
    hive.create_table(definition("customers"));
    Table view = definition("recent");
    view.setTableType("VIRTUAL_VIEW");
    view.setViewOriginalText("select id from orders");
    view.setViewExpandedText("select `id` from `shop`.`orders`");
    hive.create_table(view);
    addPartitions(hive, "orders", 0, 600);
    hive.update_table_column_statistics(statistics("customers", null, 7));
    hive.update_partition_column_statistics(statistics("orders", "k=a%2F1", 9));
    hive.create_function(
        new Function(
            "shout", SHOP, "a.Shout", "ada", PrincipalType.USER, 0, FunctionType.JAVA, List.of()));
    hive.add_primary_key(
        new AddPrimaryKeyRequest(
            List.of(new SQLPrimaryKey(SHOP, "customers", "id", 1, "pk", false, false, true))));
    hive.add_foreign_key(
        new AddForeignKeyRequest(
            List.of(
                new SQLForeignKey(
                    SHOP,
                    "customers",
                    "id",
                    SHOP,
                    "orders",
                    "id",
                    1,
                    0,
                    0,
                    "fk",
                    "pk",
                    false,
                    false,
                    true))));
    hive.grant_privileges(
        new PrivilegeBag(
            List.of(
                new HiveObjectPrivilege(
                    new HiveObjectRef(HiveObjectType.TABLE, SHOP, "orders", null, null),
                    "bob",
                    PrincipalType.USER,
                    new PrivilegeGrantInfo("SELECT", 0, "ada", PrincipalType.USER, false),
                    "SQL"))));
  }
}
