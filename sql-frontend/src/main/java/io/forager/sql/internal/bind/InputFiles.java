package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.table.FileNames;
import io.forager.scan.internal.table.FileSource;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;

/** Binds Spark's {@code input_file_name()} and Hive's {@code INPUT__FILE__NAME}. */
final class InputFiles {
  private static final Pattern MENTION = Pattern.compile("(?i)input__?file__?name");

  private InputFiles() {}

  static boolean areAskedFor(ParserRuleContext selection) {
    return MENTION.matcher(Syntax.text(selection)).find();
  }

  /**
   * A table's rows with a hidden column of their files' names, if they come straight from files.
   */
  static From addTo(Context context, From table) {
    if (!(table.node() instanceof Node.Scan scan && scan.source() instanceof FileSource files)
        || !scan.outputs().equals(table.rows().columns())) {
      return table;
    }
    FileNames source = new FileNames(files);
    List<Column> columns = new ArrayList<>();
    List<Scope.Entry> entries = new ArrayList<>();
    for (Field field : source.columns()) {
      Column column = context.columns().create(field.name(), field.type());
      boolean added = columns.size() == table.entries().size();
      Scope.Entry old = table.entries().get(added ? 0 : columns.size());
      entries.add(
          new Scope.Entry(old.qualifier(), added ? field.name() : old.name(), column, added));
      columns.add(column);
    }
    return new From(new Node.Scan(source, columns, scan.filters()), entries);
  }

  static boolean isFileName(Scope.Entry entry) {
    return entry.hidden() && entry.name().equals(FileNames.COLUMN);
  }

  static Expr column(Scope scope) {
    List<Scope.Entry> found = scope.entries().stream().filter(InputFiles::isFileName).toList();
    if (found.size() != 1) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "A file's name is supported only in a SELECT that reads one table directly; of several,"
              + " write table.INPUT__FILE__NAME");
    }
    return found.get(0).value();
  }
}
