package io.forager.sql.internal.command;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.table.FileLoad;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.sql.internal.grammar.SqlParser.LoadDataContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionSpecContext;
import io.forager.sql.internal.grammar.SqlParser.TruncateContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statements that add or remove a table's files whole. */
final class FileCommands {
  private FileCommands() {}

  /** With LOCAL the files are copied; otherwise they are moved. */
  static void load(Compilation compilation, LoadDataContext load) {
    Table table = compilation.session().table(load.qualifiedName());
    WriteLayout layout =
        Syntax.at(load.qualifiedName().start, () -> RowsWrite.layout(compilation.query(), table));
    Map<Integer, String> named = new HashMap<>();
    if (load.partitionSpec() != null) {
      new Partitions(compilation, table)
          .values(load.partitionSpec())
          .forEach(value -> named.put(named.size(), value));
    } else if (!table.partitionKeys().isEmpty()) {
      throw Syntax.error(
          load.qualifiedName(),
          ErrorCode.INVALID_QUERY,
          "Table " + table.name() + " is partitioned, so LOAD DATA needs a PARTITION clause");
    }
    boolean local = load.LOCAL() != null;
    String path = Clauses.userPath(Syntax.string(load.string()), local, load.string());
    FileLoad files = new FileLoad(compilation.query(), table, layout, path, !local);
    try (RowsWrite write = RowsWrite.into(compilation.query(), table, layout, named)) {
      files.stage(write);
      write.commit(load.OVERWRITE() != null);
    }
  }

  /** Partitions stay, and are empty. */
  static void truncate(Compilation compilation, TruncateContext truncate) {
    Table table = compilation.session().table(truncate.qualifiedName());
    Syntax.at(truncate.qualifiedName().start, () -> RowsWrite.layout(compilation.query(), table));
    if (table.kind() == Table.Kind.EXTERNAL_TABLE
        && !Boolean.parseBoolean(table.parameters().get("external.table.purge"))) {
      throw Syntax.error(
          truncate.qualifiedName(),
          ErrorCode.INVALID_OPERATION,
          "Cannot truncate "
              + table.name()
              + ": it is external, and its external.table.purge is not true");
    }
    PartitionSpecContext spec = truncate.partitionSpec();
    List<Partition> chosen =
        spec == null ? List.of() : new Partitions(compilation, table).atLeastOne(spec);
    try (TableWrite write = compilation.query().writes().begin(table)) {
      if (spec == null) {
        write.overwriteAll();
      } else {
        write.overwrite(chosen.stream().map(Partition::values).toList());
      }
    }
  }
}
