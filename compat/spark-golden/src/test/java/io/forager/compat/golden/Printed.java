package io.forager.compat.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A result, as Spark's test suite prints one. */
record Printed(List<String> types, List<String> rows) {
  private static final Pattern LONG_FRACTION = Pattern.compile("\\d+\\.\\d{8,}");

  static Printed of(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> types = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      types.add(
          columns.getColumnType(i) == Types.DECIMAL
              ? "decimal(%d,%d)".formatted(columns.getPrecision(i), columns.getScale(i))
              : columns.getColumnTypeName(i).toLowerCase(Locale.ROOT));
    }
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      List<String> cells = new ArrayList<>();
      for (String type : types) {
        int column = cells.size() + 1;
        Object value =
            type.matches("date|timestamp") ? result.getString(column) : result.getObject(column);
        cells.add(value == null ? "NULL" : value instanceof String s ? s : text(type, value));
      }
      rows.add(String.join("\t", cells));
    }
    return new Printed(types, rows);
  }

  /** Whether a schema such as {@code struct<a:int,b:string>} has these types, under any names. */
  boolean hasTypesOf(String schema) {
    String theirs = plain(schema.replaceFirst(">$", ","));
    int position = 0;
    for (String type : types) {
      String wanted = ":" + plain(type) + ",";
      position = theirs.indexOf(wanted, position);
      if (position < 0) {
        return false;
      }
      position += wanted.length();
    }
    return position == theirs.length();
  }

  /** The suite sorts the rows of a query that has no order, so sorted rows may come in any. */
  boolean hasRowsOf(String output) {
    List<String> given = output.lines().toList();
    // A value may hold line breaks, so the suite's lines are not always its rows.
    List<String> ours = rounded(String.join("\n", rows).stripTrailing());
    return ours.equals(rounded(output))
        || output.equals(String.join("\n", sorted(rows)).stripTrailing())
        || (given.equals(sorted(given)) && sorted(ours).equals(sorted(rounded(output))));
  }

  /** The last digits of a floating result depend on the order in which its terms were added. */
  private List<String> rounded(String output) {
    String text =
        types.stream().noneMatch(type -> type.contains("double"))
            ? output
            : LONG_FRACTION
                .matcher(output)
                .replaceAll(
                    number ->
                        Double.toString(
                            new BigDecimal(number.group(), new MathContext(8)).doubleValue()));
    return text.lines().toList();
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().toList();
  }

  private static String plain(String types) {
    return types
        .toLowerCase(Locale.ROOT)
        .replace("`", "")
        .replace("timestamp_ntz", "timestamp")
        .replaceAll("\\b(var)?char\\b(\\(\\d+\\))?", "string");
  }

  private static String text(String type, @Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      return text(type, Arrays.asList((Object[]) array.getArray()));
    }
    if (value instanceof List<?> elements) {
      List<String> texts = new ArrayList<>();
      for (Object element : elements) {
        texts.add(text(children(type).get(0), element));
      }
      return "[" + String.join(",", texts) + "]";
    }
    if (value instanceof Map<?, ?> map) {
      return members(type, map);
    }
    if (value instanceof Duration time) {
      Duration size = time.abs();
      return "%s%d %02d:%02d:%02d.%09d"
          .formatted(
              time.isNegative() ? "-" : "",
              size.toDays(),
              size.toHoursPart(),
              size.toMinutesPart(),
              size.toSecondsPart(),
              size.toNanosPart());
    }
    if (value instanceof Period period) {
      long months = Math.abs(period.toTotalMonths());
      return (period.isNegative() ? "-" : "") + months / 12 + "-" + months % 12;
    }
    if (value instanceof Timestamp time) {
      return text(type, time.toLocalDateTime());
    }
    if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    }
    if (value instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof String string ? '"' + string + '"' : String.valueOf(value);
  }

  private static String members(String type, Map<?, ?> map) throws SQLException {
    boolean struct = type.startsWith("struct");
    List<String> children = children(type);
    List<String> members = new ArrayList<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      String child = children.get(struct ? members.size() : 1);
      members.add(
          text(children.get(0), entry.getKey())
              + ":"
              + text(struct ? child.substring(child.indexOf(':') + 1) : child, entry.getValue()));
    }
    if (!struct) {
      Collections.sort(members);
    }
    return "{" + String.join(",", members) + "}";
  }

  /** What stands between the commas of a nested type. */
  private static List<String> children(String type) {
    List<String> children = new ArrayList<>();
    int start = type.indexOf('<') + 1;
    int depth = 0;
    for (int i = start; i < type.length(); i++) {
      char c = type.charAt(i);
      if (depth == 0 && (c == ',' || c == '>')) {
        children.add(type.substring(start, i));
        start = i + 1;
      }
      depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
    }
    return children;
  }
}
