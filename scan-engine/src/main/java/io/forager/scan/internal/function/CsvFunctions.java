package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Field;
import io.forager.scan.internal.format.csv.CsvDialect;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts between a line of CSV and a struct, as Spark does. */
final class CsvFunctions {
  private final TextOptions options;
  private final CsvDialect dialect;
  private final String separator;
  private final String quote;
  private final String escape;
  private final String nullText;

  private CsvFunctions(Arguments call, int position, boolean parses) {
    options =
        new TextOptions(call, position, parses, "sep", "delimiter", "quote", "escape", "nullValue");
    separator = options.get("sep", options.get("delimiter", ",")).replace("\\t", "\t");
    quote = options.get("quote", "\"");
    escape = options.get("escape", "\\");
    nullText = options.get("nullValue", "");
    call.require(!separator.isEmpty());
    dialect =
        new CsvDialect(
            separator.getBytes(UTF_8),
            CsvDialect.ascii("quote", quote),
            CsvDialect.ascii("escape", escape),
            false,
            false,
            false);
  }

  static void declare(Functions functions) {
    functions
        .declare(
            "from_csv",
            "line, schema[, options]",
            "A struct of a constant schema, such as 'a INT, b STRING'. What does not fit it is NULL.")
        .built(
            2,
            3,
            call -> {
              DataType type = call.type(1);
              call.require(
                  type.kind() == Kind.STRUCT
                      && type.fields().stream().noneMatch(field -> field.type().isNested()));
              call.coerce(0, STRING);
              return Builtin.of("from_csv", Mode.STRICT, new CsvFunctions(call, 2, true)::read)
                  .call(type, call.without(1));
            });
    functions
        .declare("to_csv", "struct[, options]", "A struct's fields as a line of CSV.")
        .built(
            1,
            2,
            call -> {
              call.require(
                  call.type(0).kind() == Kind.STRUCT
                      && call.type(0).fields().stream()
                          .noneMatch(
                              field ->
                                  field.type().isNested() || field.type().kind() == Kind.BINARY));
              return Builtin.of("to_csv", Mode.STRICT, new CsvFunctions(call, 1, false)::write)
                  .call(STRING, call.list());
            });
  }

  private void read(Row row) {
    List<Field> fields = row.resultType().fields();
    // The splitter writes to the line, and reads whole words past its end.
    byte[] line = Arrays.copyOf(row.getBytes(0), row.length(0) + 2 * Long.BYTES);
    int[] starts = new int[fields.size()];
    int[] ends = new int[fields.size()];
    int found = dialect.splitFields(line, 0, row.length(0), starts, ends, 0, fields.size());
    Map<String, @Nullable Object> struct = new HashMap<>();
    for (int i = 0; i < found; i++) {
      String text = new String(line, starts[i], Math.max(0, ends[i] - starts[i]), UTF_8);
      DataType type = fields.get(i).type();
      if (!text.isEmpty() && !text.equals(nullText) && isWellFormed(type, text)) {
        struct.put(fields.get(i).name(), options.parse(type, text));
      }
    }
    row.set(struct);
  }

  /** A cast takes more: spaces around an integer, and other words for true and false. */
  private static boolean isWellFormed(DataType type, String text) {
    return type.kind() == Kind.BOOLEAN
        ? text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
        : !(type.isIntegral() || type.isDecimal()) || text.equals(text.strip());
  }

  private void write(Row row) {
    StringJoiner line = new StringJoiner(separator);
    for (int i = 0; i < row.type(0).fields().size(); i++) {
      Element value = row.element(0).field(i);
      line.add(
          value.isNull() ? nullText : quoted(options.spell(row.type(0).child(i), value).trim()));
    }
    row.setString(line.toString());
  }

  private String quoted(String text) {
    if (!text.isEmpty() && Stream.of(separator, quote, "\n", "\r").noneMatch(text::contains)) {
      return text;
    }
    String plain = escape.equals(quote) ? text : text.replace(escape, escape + escape);
    return quote + plain.replace(quote, escape + quote) + quote;
  }
}
