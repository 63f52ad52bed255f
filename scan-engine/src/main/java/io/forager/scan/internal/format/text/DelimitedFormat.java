package io.forager.scan.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hive's delimited text, in which each level of nesting has its own separator. */
public enum DelimitedFormat implements FileFormat {
  /** LazySimpleSerDe, which uses only the first character of a delimiter. */
  LAZY_SIMPLE,
  /** MultiDelimitSerDe, whose field delimiter is a whole string. */
  MULTI_DELIMIT;

  @Override
  public DataFile describe(OpenFile file, ReadOptions options) throws IOException {
    TextProperties properties = new TextProperties(options.properties());
    List<Field> columns = options.declaredColumns();
    int escape = escape(properties);
    boolean takesRest = properties.flag("serialization.last.column.takes.rest", false);

    List<Separator> levels = new ArrayList<>();
    for (byte[] text : separators(properties)) {
      levels.add(new Separator(text, escape, takesRest && levels.isEmpty() ? columns.size() : 0));
    }
    byte[] nullText = properties.get("serialization.null.format", "\\N").getBytes(UTF_8);
    DelimitedValues values =
        new DelimitedValues(levels, nullText, takesRest, properties, options.zone());
    return new TextFile(
        columns,
        properties.hiveRecords(file, RecordTest.NEVER),
        levels.get(0),
        nullText,
        columns.stream().map(column -> values.parser(column.type(), 1)).toList());
  }

  public WritableFormat writable(WriteOptions options) {
    TextProperties properties = options.properties();
    return WritableLines.ofHive(
        options,
        ".txt",
        new DelimitedWriters(separators(properties), escape(properties), properties)::row);
  }

  private static int escape(TextProperties properties) {
    String text = properties.find("escape.delim");
    return text == null ? Separator.NO_ESCAPE : toByte(text, '\\');
  }

  private List<byte[]> separators(TextProperties properties) {
    boolean transcoded = !properties.charset().equals(UTF_8);
    byte[] fields =
        this == MULTI_DELIMIT
            ? properties.bytes("field.delim")
            : separator(properties.find("field.delim", "serialization.format"), 1, transcoded);
    if (fields == null) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "MultiDelimitSerDe needs the property field.delim");
    }
    // Hive misspelled the second key until version 3.
    byte[] items =
        separator(properties.find("collection.delim", "colelction.delim"), 2, transcoded);
    byte[] keys = separator(properties.find("mapkey.delim"), 3, transcoded);
    Stream<byte[]> deeper =
        IntStream.range(4, 256)
            .filter(code -> (code < ' ' && "\t\n\f\r\033".indexOf(code) < 0) || code >= 128)
            .mapToObj(code -> new byte[] {(byte) code});
    return Stream.concat(Stream.of(fields, items, keys), deeper).toList();
  }

  /** Text in another encoding is split as UTF-8, where such a byte has become a character. */
  private static byte[] separator(@Nullable String value, int fallback, boolean transcoded) {
    byte code = toByte(value, fallback);
    if (value == null || value.isEmpty() || !transcoded) {
      return new byte[] {code};
    }
    char character = value.charAt(0) >= 128 ? value.charAt(0) : (char) (code & 0xff);
    return String.valueOf(character).getBytes(UTF_8);
  }

  /** A number is a byte's code, and other text stands for its first character. */
  private static byte toByte(@Nullable String value, int fallback) {
    if (value == null || value.isEmpty()) {
      return (byte) fallback;
    }
    try {
      return Byte.parseByte(value);
    } catch (NumberFormatException e) {
      return (byte) value.charAt(0);
    }
  }
}
