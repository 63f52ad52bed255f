package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.scan.internal.table.PathTable;
import io.forager.sql.internal.grammar.SqlParser.ReadFilesContext;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.Map;

/** Reads the arguments of {@code read_files(path, option => value, ...)}. */
final class ReadFiles {
  private static final String NAME = "read_files";

  private ReadFiles() {}

  static PathTable.Request request(Context context, ReadFilesContext call) {
    Map<String, String> options = NamedArguments.of(context, NAME, call.fileOption());
    String format = options.remove("format");
    String schema = options.remove("schema");
    List<Field> columns = schema == null ? List.of() : Parsing.schema(schema).fields();
    if (schema != null && columns.isEmpty()) {
      throw Syntax.error(
          call, ErrorCode.INVALID_ARGUMENT, "A schema is written as 'name TYPE, ...'");
    }
    return new PathTable.Request(
        NamedArguments.text(context, NAME, call.expression()), format, columns, options);
  }
}
