package io.forager.scan.internal.format.text;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.StructVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Spells rows as LazySimpleSerDe reads them, and refuses a value that would read back as another.
 */
final class DelimitedWriters {
  private static final int BYTE_VALUES = 256;

  private final List<byte[]> separators;
  private final int escape;
  private final byte[] nullText;
  private final TextProperties properties;

  DelimitedWriters(List<byte[]> separators, int escape, TextProperties properties) {
    this.separators = separators;
    this.escape = escape;
    this.properties = properties;
    nullText = properties.get("serialization.null.format", "\\N").getBytes(StandardCharsets.UTF_8);
  }

  WritableLines.RowWriter row(List<Field> columns) {
    List<byte[]> lineEnds =
        properties.isSequenceFile() ? List.of() : List.of(new byte[] {'\n'}, new byte[] {'\r'});
    boolean takesRest = properties.flag("serialization.last.column.takes.rest", false);
    return WritableLines.joined(
        columns,
        separator(0),
        i ->
            nullable(
                columns.get(i).type(),
                1,
                takesRest && i == columns.size() - 1 ? lineEnds : with(lineEnds, 0)));
  }

  /**
   * For a value whose own parts are separated at {@code level}, and which {@code ends} would end.
   */
  private ValueWriter nullable(DataType type, int level, List<byte[]> ends) {
    ValueWriter present = present(type, level, ends);
    boolean escapable = type.isText() && escape != Separator.NO_ESCAPE;
    return (vector, row, out) -> {
      if (vector.isNull(row)) {
        out.append(nullText);
        return;
      }
      int start = out.size();
      present.write(vector, row, out);
      if (Bytes.equals(out.array(), start, out.size(), nullText)) {
        if (!escapable
            || nullText.length == 0
            || nullText[0] == escape
            || nullText[0] == 'n'
            || nullText[0] == 'r') {
          throw WriteOptions.unfit(
              "a value is spelled '%s', which this table reads as NULL"
                  .formatted(new String(nullText, StandardCharsets.UTF_8)));
        }
        out.truncate(start);
        out.write(escape);
        out.append(nullText);
      }
    };
  }

  private ValueWriter present(DataType type, int level, List<byte[]> ends) {
    return switch (type.kind()) {
      case ARRAY -> items(separator(level), nullable(type.child(0), level + 1, with(ends, level)));
      case MAP -> {
        // An entry is split at its first key separator, so its value may hold more.
        ValueWriter key = nullable(type.child(0), level + 2, with(with(ends, level), level + 1));
        ValueWriter value = nullable(type.child(1), level + 2, with(ends, level));
        yield items(separator(level), fields(separator(level + 1), key, value));
      }
      case STRUCT ->
          fields(
              separator(level),
              type.fields().stream()
                  .map(field -> nullable(field.type(), level + 1, with(ends, level)))
                  .toArray(ValueWriter[]::new));
      case CHAR, VARCHAR, STRING ->
          escape == Separator.NO_ESCAPE
              ? checked(PlainText.writer(type), ends, "; declare the table with ESCAPED BY")
              : escaped(ends);
      case BINARY ->
          checked(
              PlainText.writer(
                  properties.flag("hive.serialization.decode.binary.as.base64", true)
                      ? type
                      : DataType.STRING),
              ends,
              "");
      default -> {
        ValueWriter plain = PlainText.writer(type);
        yield ends.stream().anyMatch(end -> isPartOfScalars(end[0]))
            ? checked(plain, ends, "")
            : plain;
      }
    };
  }

  private static ValueWriter items(byte[] separator, ValueWriter item) {
    return (vector, row, out) -> {
      ArrayVector arrays = (ArrayVector) vector;
      int start = out.size();
      for (int i = 0; i < arrays.lengths[row]; i++) {
        item.write(arrays.elements, arrays.starts[row] + i, i == 0 ? out : out.append(separator));
      }
      if (arrays.lengths[row] > 0 && out.size() == start) {
        throw WriteOptions.unfit(
            "in delimited text, an array of one empty value would read as an empty array");
      }
    };
  }

  private static ValueWriter fields(byte[] separator, ValueWriter... fields) {
    return (vector, row, out) -> {
      for (int i = 0; i < fields.length; i++) {
        fields[i].write(
            ((StructVector) vector).fields[i], row, i == 0 ? out : out.append(separator));
      }
    };
  }

  private ValueWriter escaped(List<byte[]> ends) {
    boolean[] special = firstBytes(ends);
    special[escape & 0xff] = true;
    return (vector, row, out) -> {
      BytesVector strings = (BytesVector) vector;
      int copied = strings.starts[row];
      int end = copied + strings.lengths[row];
      for (int at = copied; at < end; at++) {
        byte next = strings.data[at];
        if (special[next & 0xff]) {
          out.append(strings.data, copied, at - copied);
          out.write(escape);
          out.write(next == '\n' ? 'n' : next == '\r' ? 'r' : next);
          copied = at + 1;
        }
      }
      out.append(strings.data, copied, end - copied);
    };
  }

  private static ValueWriter checked(ValueWriter plain, List<byte[]> ends, String advice) {
    boolean[] suspect = firstBytes(ends);
    return (vector, row, out) -> {
      int start = out.size();
      plain.write(vector, row, out);
      byte[] bytes = out.array();
      for (int at = start, end = out.size(); at < end; at++) {
        if (suspect[bytes[at] & 0xff] && startsAny(ends, bytes, at, end)) {
          String what =
              bytes[at] == '\n' || bytes[at] == '\r' ? "a line end" : "a delimiter of the table";
          throw WriteOptions.unfit(
              "the value " + Bytes.excerpt(bytes, start, end) + " holds " + what + advice);
        }
      }
    };
  }

  /**
   * Also where the value ends in the middle of a delimiter, which the one after it may complete.
   */
  private static boolean startsAny(List<byte[]> ends, byte[] bytes, int at, int end) {
    for (byte[] text : ends) {
      int inside = Math.min(text.length, end - at);
      if (Arrays.equals(bytes, at, at + inside, text, 0, inside)
          && Arrays.equals(text, inside, text.length, text, 0, text.length - inside)) {
        return true;
      }
    }
    return false;
  }

  private static boolean[] firstBytes(List<byte[]> texts) {
    boolean[] first = new boolean[BYTE_VALUES];
    texts.forEach(text -> first[text[0] & 0xff] = true);
    return first;
  }

  private static boolean isPartOfScalars(byte character) {
    return Character.isLetterOrDigit(character) || "+-.: ".indexOf(character) >= 0;
  }

  private List<byte[]> with(List<byte[]> ends, int level) {
    return Stream.concat(ends.stream(), Stream.of(separator(level))).toList();
  }

  private byte[] separator(int level) {
    if (level >= separators.size()) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "Delimited text has only " + separators.size() + " levels");
    }
    return separators.get(level);
  }
}
