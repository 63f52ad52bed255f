package io.forager.scan.internal.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.Location;
import io.forager.scan.BatchReader;
import io.forager.scan.ColumnBatch;
import io.forager.scan.TableScan;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.scan.internal.exec.Query;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A text table of words, partitioned by day, which tests write file by file. */
record Words(Warehouse warehouse, TableName name) {
  static Table definition(String name) {
    return Table.managed(
        TableName.of("default", name),
        Layout.of(List.of(Column.of("word", DataType.STRING)), StorageFormat.TEXT),
        List.of(Column.of("day", DataType.STRING)));
  }

  /** A new table with these rows. */
  static Words create(Warehouse warehouse, String name, String... rows) {
    warehouse.catalog().createTable(definition(name));
    Words words = new Words(warehouse, TableName.of("default", name));
    words.append(rows);
    return words;
  }

  /** Stages a file for each row, which is spelled {@code day/word}. */
  static void stage(TableWrite write, String... rows) {
    for (int i = 0; i < rows.length; i++) {
      String[] parts = rows[i].split("/", 2);
      try (StagingStream out = write.create(List.of(parts[0]), "part-" + i + "-" + write.id())) {
        out.write((parts[1] + "\n").getBytes(UTF_8));
        out.finish(1);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  Table table() {
    return warehouse.catalog().table(name);
  }

  Query query() {
    return Engine.of(warehouse).newQuery(ZoneOffset.UTC);
  }

  void append(String... rows) {
    write(TableWrite::append, rows);
  }

  void overwrite(String... rows) {
    write(write -> write.overwrite(List.of()), rows);
  }

  void write(Consumer<TableWrite> commit, String... rows) {
    try (Query query = query();
        TableWrite write = query.writes().begin(table())) {
      stage(write, rows);
      commit.accept(write);
    }
  }

  /** In order. */
  List<String> rows() {
    return rows(warehouse.table(name).scan());
  }

  static List<String> rows(TableScan scan) {
    List<String> rows = new ArrayList<>();
    try (BatchReader batches = scan.batches()) {
      for (ColumnBatch batch : batches) {
        for (int row = 0; row < batch.size(); row++) {
          rows.add(batch.column(1).get(row) + "/" + batch.column(0).get(row));
        }
      }
    }
    return rows.stream().sorted().toList();
  }

  /** The rows as an engine that knows nothing of commits finds them in a table's folder. */
  static List<String> rowsIn(FolderStore store, Location folder) throws IOException {
    List<String> rows = new ArrayList<>();
    for (FolderStore.Entry file : store.files(folder)) {
      try (InputStream in = store.open(file.location())) {
        String day = file.location().parent().name().substring("day=".length());
        rows.add(day + "/" + new String(in.readAllBytes(), UTF_8).strip());
      }
    }
    return rows.stream().sorted().toList();
  }
}
