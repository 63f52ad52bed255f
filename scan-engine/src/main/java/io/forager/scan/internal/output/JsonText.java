package io.forager.scan.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Vector;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Values as JSON. What a JSON number cannot hold exactly, such as a decimal or NaN, is a string.
 */
public final class JsonText {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** As results are shown. */
  public static final JsonText RESULTS = new JsonText(name -> name, JsonText::scalar);

  private final UnaryOperator<String> keyOf;
  private final Function<DataType, ValueWriter> scalars;

  private final boolean quotesMapKeys;

  /** With other keys than the fields' names, or other spellings of values that are not nested. */
  public JsonText(UnaryOperator<String> keyOf, Function<DataType, ValueWriter> scalars) {
    this(keyOf, scalars, true);
  }

  /** Unless {@code quotesMapKeys}, a map's keys are spelled as values are, which is not JSON. */
  public JsonText(
      UnaryOperator<String> keyOf, Function<DataType, ValueWriter> scalars, boolean quotesMapKeys) {
    this.quotesMapKeys = quotesMapKeys;
    this.keyOf = keyOf;
    this.scalars = scalars;
  }

  public ObjectWriter object(List<Field> fields) {
    return new ObjectWriter(fields);
  }

  /** Writes rows as objects, with a member for each of some fields. */
  public final class ObjectWriter {
    private final byte[][] keys;
    private final ValueWriter[] values;

    private ObjectWriter(List<Field> fields) {
      keys = fields.stream().map(field -> key(keyOf.apply(field.name()))).toArray(byte[][]::new);
      values = fields.stream().map(field -> writer(field.type())).toArray(ValueWriter[]::new);
    }

    public void write(Vector[] columns, int row, TextBuffer out) {
      out.append('{');
      for (int index = 0; index < keys.length; index++) {
        if (index > 0) {
          out.append(',');
        }
        out.append(keys[index]);
        values[index].write(columns[index].base(), columns[index].indexOf(row), out);
      }
      out.append('}');
    }

    private static byte[] key(String name) {
      TextBuffer key = new TextBuffer();
      writeString(name, key);
      return key.append(':').toString().getBytes(UTF_8);
    }
  }

  /** A writer of any value, NULL too. */
  public ValueWriter writer(DataType type) {
    ValueWriter present = presentWriter(type);
    return (vector, row, out) -> {
      if (vector.isNull(row)) {
        out.append(NULL);
      } else {
        present.write(vector, row, out);
      }
    };
  }

  /** A writer of values that are neither NULL nor nested. */
  public static ValueWriter scalar(DataType type) {
    return switch (type.kind()) {
      case VOID -> (vector, row, out) -> out.append(NULL);
      case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> PlainText.writer(type);
      case FLOAT, DOUBLE -> floating(PlainText.writer(type));
      case CHAR, VARCHAR, STRING -> JsonText::writeString;
      default -> quoted(PlainText.writer(type));
    };
  }

  private ValueWriter presentWriter(DataType type) {
    return switch (type.kind()) {
      case ARRAY -> sequence('[', writer(type.child(0)), ']');
      case MAP -> sequence('{', entry(type), '}');
      case STRUCT -> {
        ObjectWriter object = new ObjectWriter(type.fields());
        yield (vector, row, out) -> object.write(((StructVector) vector).fields, row, out);
      }
      default -> scalars.apply(type);
    };
  }

  public static ValueWriter quoted(ValueWriter plain) {
    return (vector, row, out) -> {
      plain.write(vector, row, out.append('"'));
      out.append('"');
    };
  }

  private static ValueWriter floating(ValueWriter plain) {
    ValueWriter quoted = quoted(plain);
    return (vector, row, out) ->
        (Double.isFinite(((DoubleVector) vector).values[row]) ? plain : quoted)
            .write(vector, row, out);
  }

  private static ValueWriter sequence(char open, ValueWriter element, char close) {
    return (vector, row, out) -> {
      ArrayVector arrays = (ArrayVector) vector;
      out.append(open);
      for (int index = 0; index < arrays.lengths[row]; index++) {
        if (index > 0) {
          out.append(',');
        }
        element.write(arrays.elements, arrays.starts[row] + index, out);
      }
      out.append(close);
    };
  }

  private ValueWriter entry(DataType map) {
    ValueWriter key = quotesMapKeys ? quotedKey(map.child(0)) : writer(map.child(0));
    ValueWriter value = writer(map.child(1));
    return (vector, row, out) -> {
      FlatVector[] pair = ((StructVector) vector).fields;
      key.write(pair[0], row, out);
      value.write(pair[1], row, out.append(':'));
    };
  }

  private static ValueWriter quotedKey(DataType type) {
    ValueWriter plain = PlainText.writer(type);
    TextBuffer scratch = new TextBuffer();
    return (vector, row, out) ->
        writeString(vector.isNull(row) ? "null" : plain.spell(vector, row, scratch), out);
  }

  private static void writeString(FlatVector vector, int row, TextBuffer out) {
    BytesVector strings = (BytesVector) vector;
    int length = strings.lengths[row];
    int start = length == 0 ? 0 : strings.starts[row];
    for (int at = start; at < start + length; at++) {
      // Bytes above ASCII are negative. Decoding them mends malformed UTF-8, which JSON forbids.
      if (needsEscape(strings.data[at])) {
        writeString(strings.string(row), out);
        return;
      }
    }
    out.append('"').append(strings.data, start, length).append('"');
  }

  private static void writeString(String text, TextBuffer out) {
    byte[] utf8 = text.getBytes(UTF_8);
    out.append('"');
    int written = 0;
    for (int at = 0; at < utf8.length; at++) {
      if (utf8[at] >= 0 && needsEscape(utf8[at])) {
        out.append(utf8, written, at - written).append(escape(utf8[at]));
        written = at + 1;
      }
    }
    out.append(utf8, written, utf8.length - written).append('"');
  }

  private static boolean needsEscape(byte character) {
    return character < ' ' || character == '"' || character == '\\';
  }

  private static String escape(byte character) {
    return switch (character) {
      case '"', '\\' -> "\\" + (char) character;
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u00" + HexFormat.of().toHexDigits(character);
    };
  }
}
