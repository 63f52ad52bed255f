package io.forager.scan.internal.table;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.scan.internal.commit.Writes;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStores;
import io.forager.scan.internal.storage.OpenFile;
import io.forager.scan.internal.write.RowsWrite;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/**
 * The files of LOAD DATA, which go into a table unchanged once they are seen to be of its format.
 */
public final class FileLoad {
  private static final int LONGEST_KEPT_NAME = 60;

  private final ScanContext context;
  private final Table table;
  private final List<Field> columns;
  private final FileLayout layout;
  private final boolean moves;
  private final List<FileEntry> files;

  /** Finds the files at a path or glob. With {@code moves}, they are deleted after the commit. */
  public FileLoad(Query query, Table table, WriteLayout target, String path, boolean moves) {
    this.context = query.context();
    this.table = table;
    this.moves = moves;
    columns = target.dataColumns();
    layout = target.reading();
    if (target.buckets() != null) {
      throw refusal(
          path,
          "the table is bucketed, so its rows must be divided. Use INSERT with a query of the files");
    }
    if (query.catalog().constraints(table.name()).stream().anyMatch(RowsWrite::restrictsRows)) {
      throw refusal(
          path,
          "the table has NOT NULL or CHECK constraints. Use INSERT with a query of the files");
    }
    Writes writes = query.writes();
    // Whatever may not be overwritten may not be taken away either.
    String qualified = moves ? writes.outputFolder(path).toString() : path;
    List<PathTable.Found> found = PathTable.find(context, query.catalog().permissions(), qualified);
    if (found.isEmpty()) {
      throw PathTable.noFiles(qualified);
    }
    files = found.stream().map(PathTable.Found::file).toList();
    if (found.stream().anyMatch(file -> !file.partition().isEmpty())) {
      throw refusal(
          path,
          "it has key=value folders, whose values would be lost. Use INSERT with a query of the files");
    }
    if (moves) {
      files.forEach(file -> writes.outputFolder(FileStores.absolute(file.path())));
    }
    context.planning().forEach(files.size(), index -> check(files.get(index)));
  }

  /** A name keeps its end, which tells a text file's compression. */
  public void stage(RowsWrite write) {
    List<String> partition = write.namedPartition().stream().findFirst().orElse(List.of());
    context
        .planning()
        .forEach(
            files.size(),
            index -> {
              String name = files.get(index).name().replaceAll("[^\\w.-]", "_");
              String kept = name.substring(Math.max(0, name.length() - LONGEST_KEPT_NAME));
              String unique =
                  String.format(Locale.ROOT, "load-%05d-%s-%s", index, write.files().id(), kept);
              write.files().adopt(partition, files.get(index).path(), unique, moves);
            });
  }

  private void check(FileEntry file) {
    DataFile described = context.files().describe(file, layout, context.planning().zone());
    if (!layout.declaredColumns().isEmpty()) {
      requireText(file);
      return;
    }
    FileColumns stored = new FileColumns(described.columns());
    boolean any = false;
    for (int i = 0; i < columns.size(); i++) {
      int index = stored.indexOf(columns.get(i), i);
      any |= index >= 0;
      DataType wanted = columns.get(i).type();
      DataType held = index < 0 ? wanted : stored.fields().get(index).type();
      if (wanted.isNested()
          ? held.kind() != wanted.kind() && held.kind() != DataType.Kind.VOID
          : !TypeRules.coerces(held, wanted)) {
        throw refusal(
            file.path(),
            "its column " + columns.get(i).name() + " holds " + held + ", not " + wanted);
      }
    }
    if (!any) {
      throw refusal(file.path(), "it has none of the table's columns");
    }
  }

  private void requireText(FileEntry file) {
    byte[] start = new byte[(int) Math.min(Long.BYTES, file.length())];
    byte[] end = new byte[start.length];
    try (OpenFile open = context.files().store().open(file)) {
      open.read(0, start, 0, start.length);
      open.read(file.length() - end.length, end, 0, end.length);
    } catch (IOException e) {
      throw DataFiles.unreadable(file.path(), e);
    }
    String head = new String(start, StandardCharsets.ISO_8859_1);
    String tail = new String(end, StandardCharsets.ISO_8859_1);
    boolean isParquet = head.startsWith("PAR1") && tail.endsWith("PAR1");
    boolean isOrc = head.startsWith("ORC") && tail.contains("\003ORC");
    if (isParquet || isOrc || head.startsWith("Obj\001")) {
      throw refusal(
          file.path(),
          "it is "
              + (isParquet ? "Parquet" : isOrc ? "ORC" : "Avro")
              + ", and the table holds text");
    }
  }

  private ForagerException refusal(String path, String reason) {
    return new ForagerException(
        ErrorCode.INVALID_OPERATION,
        "Cannot load " + path + " into " + table.name() + ": " + reason);
  }
}
