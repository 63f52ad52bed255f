package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.PathTable;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.FileOptionContext;
import io.forager.sql.internal.grammar.SqlParser.ReadFilesContext;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the arguments of {@code read_files(path, option => value, ...)}. */
final class ReadFiles {
  private ReadFiles() {}

  static PathTable.Request request(Context context, ReadFilesContext call) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (FileOptionContext option : call.fileOption()) {
      if (options.put(Syntax.name(option.word()), text(context, option.expression())) != null) {
        throw Syntax.error(option, ErrorCode.INVALID_ARGUMENT, "This option is given twice");
      }
    }
    String format = options.remove("format");
    String schema = options.remove("schema");
    List<Field> columns = schema == null ? List.of() : Parsing.schema(schema).fields();
    if (schema != null && columns.isEmpty()) {
      throw Syntax.error(
          call, ErrorCode.INVALID_ARGUMENT, "A schema is written as 'name TYPE, ...'");
    }
    return new PathTable.Request(text(context, call.expression()), format, columns, options);
  }

  private static String text(Context context, ExpressionContext argument) {
    Expr.Literal value = Constants.value(context, argument);
    if (value.value() == null) {
      throw Syntax.error(
          argument, ErrorCode.INVALID_ARGUMENT, "No argument of read_files may be NULL");
    }
    return Constants.text(context.exprs(), value);
  }
}
