package io.forager.metastore;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A catalog with a fresh database for each test, and tables whose rows are the names of files. */
interface CatalogFixture {
  Column ID = Column.of("id", DataType.INT);

  Catalog catalog();

  DatabaseName database();

  /** A managed table with a partition, and a file in it, for each day; or with one file. */
  default Table filled(String name, String... days) {
    TableName table = database().table(name);
    List<Column> keys = days.length == 0 ? List.of() : List.of(Column.of("day", DataType.STRING));
    catalog()
        .createTable(Table.managed(table, Layout.of(List.of(ID), StorageFormat.PARQUET), keys));
    Table made = catalog().table(table);
    if (days.length == 0) {
      addFile(made.location(), name);
    } else {
      catalog()
          .addPartitions(
              table, Stream.of(days).map(day -> Partition.of(made, List.of(day))).toList(), false);
      catalog()
          .partitions(made, Map.of())
          .forEach(each -> addFile(each.location(), each.values().get(0)));
    }
    return made;
  }

  /** The names of the files in the folders that the catalog gives for a table. */
  default List<String> files(TableName name) {
    Table table = catalog().table(name);
    Stream<String> folders =
        table.partitionKeys().isEmpty()
            ? Stream.of(table.location())
            : catalog().partitions(table, Map.of()).stream().map(Partition::location);
    return folders.flatMap(folder -> Stream.of(path(folder).toFile().list())).toList();
  }

  static Path path(String location) {
    return Location.parse(location).toLocalPath();
  }

  static Table withColumn(Table table, String name) {
    return table.withLayout(
        table.layout().withColumns(List.of(ID, Column.of(name, DataType.STRING))));
  }

  private static void addFile(String folder, String name) {
    try {
      Files.writeString(path(folder).resolve(name), name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
