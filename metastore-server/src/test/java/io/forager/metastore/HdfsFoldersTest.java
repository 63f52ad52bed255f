package io.forager.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HdfsFoldersTest {
  @Test
  void makesMovesAndDeletesFolders(@TempDir File scratch) throws IOException {
    Configuration configuration = new Configuration();
    configuration.set("dfs.namenode.fs-limits.max-directory-items", "100");
    try (MiniDFSCluster cluster =
            new MiniDFSCluster.Builder(configuration, new File(scratch, "hdfs"))
                .numDataNodes(0)
                .build();
        Catalog catalog =
            Catalogs.embedded(
                scratch.toPath().resolve("home"),
                Map.of(
                    "fs.defaultFS",
                    cluster.getURI().toString(),
                    "hive.metastore.warehouse.dir",
                    "/warehouse",
                    "fs.trash.interval",
                    "60"))) {
      FileSystem hdfs = cluster.getFileSystem();
      catalog.createTable(
          Table.managed(
              TableName.of("default", "before"),
              ServerFixture.LAYOUT,
              List.of(Column.of("k", DataType.STRING), Column.of("n", DataType.INT))));
      Table table = catalog.table(TableName.of("default", "before"));
      assertThat(table.location()).isEqualTo(cluster.getURI() + "/warehouse/before");

      FsPermission permission = new FsPermission("770");
      hdfs.setPermission(new Path("/warehouse/before"), permission);
      hdfs.setOwner(new Path("/warehouse/before"), null, "sales");
      hdfs.create(new Path("/warehouse/before/k=found/n=1/data"), (short) 1).close();
      catalog.addPartitions(
          table.name(),
          List.of(
              Partition.of(table, List.of("a: b", "1")),
              Partition.of(table, List.of("found", "1"))),
          false);
      assertThat(hdfs.getFileStatus(new Path("/warehouse/before/k=a%3A b/n=1")))
          .returns(permission, status -> status.getPermission())
          .returns("sales", status -> status.getGroup());
      assertThat(catalog.partitions(table, Map.of()).get(1).parameters())
          .containsEntry("numFiles", "1");

      TableName after = TableName.of("default", "after");
      catalog.alterTable(table.name(), table.withName(after), false);
      assertThat(hdfs.exists(new Path("/warehouse/after/k=found/n=1/data"))).isTrue();

      // The file system refuses this move, and the table must then keep its name and its files.
      DatabaseName full = DatabaseName.of("full");
      catalog.createDatabase(Database.named(full));
      for (int i = 0; i < 100; i++) {
        hdfs.mkdirs(new Path("/warehouse/full.db/" + i));
      }
      CatalogContract.assertFails(
          ErrorCode.METASTORE_ERROR,
          "cannot move",
          () -> catalog.alterTable(after, catalog.table(after).withName(full.table("t")), false));
      assertThat(catalog.table(after).location()).endsWith("/warehouse/after");

      catalog.dropPartitions(after, List.of(List.of("found", "1")), false);
      assertThat(hdfs.exists(new Path("/warehouse/after/k=found"))).isFalse();
      Path retained = new Path("/warehouse/.forager-retained");
      assertThat(hdfs.getFileStatus(retained).getPermission()).isEqualTo(new FsPermission("700"));
      catalog.history().restoreTable(after, 3);
      catalog.dropTable(after, false);
      assertThat(hdfs.exists(new Path("/warehouse/after"))).isFalse();
      catalog.history().undrop(after);
      assertThat(hdfs.exists(new Path("/warehouse/after/k=found/n=1/data"))).isTrue();

      catalog.dropPartitions(after, List.of(List.of("found", "1")), false);
      catalog.dropTable(after, true);
      assertThat(hdfs.listStatus(retained)).isEmpty();
      assertThat(hdfs.exists(new Path("/warehouse/after"))).isFalse();
    }
  }
}
