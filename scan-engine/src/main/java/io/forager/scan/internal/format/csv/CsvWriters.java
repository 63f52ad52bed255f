package io.forager.scan.internal.format.csv;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.text.Bytes;
import io.forager.scan.internal.format.text.TextProperties;
import io.forager.scan.internal.format.text.TimePatterns;
import io.forager.scan.internal.format.text.WritableLines;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.DoubleVector;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Spells rows as OpenCSVSerde reads them, or as Spark's csv source does. */
final class CsvWriters {
  private final CsvDialect dialect;

  CsvWriters(CsvDialect dialect) {
    this.dialect = dialect;
  }

  /** Every value is quoted. */
  WritableLines.RowWriter openCsv(List<Field> columns) {
    return WritableLines.joined(
        columns,
        dialect.separator(),
        i -> {
          DataType type = columns.get(i).type();
          ValueWriter plain =
              flat(
                  type,
                  PlainText.writer(type.kind() == DataType.Kind.BINARY ? DataType.STRING : type));
          boolean isBytes = type.isText() || type.kind() == DataType.Kind.BINARY;
          TextBuffer value = new TextBuffer();
          return (vector, row, out) -> {
            value.clear();
            if (!vector.isNull(row)) {
              plain.write(vector, row, value);
            } else if (isBytes) {
              throw WriteOptions.unfit(
                  "OpenCSVSerde would read NULL as an empty string; write coalesce(..., '')");
            }
            quote(value, false, out);
          };
        });
  }

  /** Only the values that need it are quoted. */
  WritableLines.RowWriter spark(List<Field> columns, WriteOptions options, byte comment) {
    TextProperties properties = options.properties();
    byte[] nullText = properties.get("nullValue", "").getBytes(StandardCharsets.UTF_8);
    boolean multiLine = properties.flag("multiLine", false);
    boolean quotesAll = properties.flag("quoteAll", false);
    return WritableLines.joined(
        columns,
        dialect.separator(),
        i -> {
          DataType type = columns.get(i).type();
          ValueWriter plain = flat(type, sparkValue(type, options));
          TextBuffer value = new TextBuffer();
          return (vector, row, out) -> {
            value.clear();
            if (vector.isNull(row)) {
              // Spark skips an empty line.
              if (nullText.length == 0 && columns.size() == 1) {
                quote(value, false, out);
              }
              out.append(nullText);
              return;
            }
            plain.write(vector, row, value);
            if (Bytes.equals(value.array(), 0, value.size(), nullText)) {
              throw WriteOptions.unfit(
                  "the value '"
                      + value
                      + "' would read as NULL; give the table another nullValue option");
            }
            if (quotesAll || needsQuotes(value, comment)) {
              quote(value, multiLine, out);
            } else {
              out.append(value.array(), 0, value.size());
            }
          };
        });
  }

  private static ValueWriter sparkValue(DataType type, WriteOptions options) {
    if (type.kind() == DataType.Kind.BINARY) {
      throw WriteOptions.unsupportedType("CSV", type);
    }
    if (!type.isFloating()) {
      return type.isTemporal() ? TimePatterns.sparkWriter(type, options) : PlainText.writer(type);
    }
    ValueWriter finite = PlainText.writer(type);
    TextProperties properties = options.properties();
    return (vector, row, out) -> {
      double value = ((DoubleVector) vector).values[row];
      if (Double.isFinite(value)) {
        finite.write(vector, row, out);
      } else if (Double.isNaN(value)) {
        out.append(properties.get("nanValue", "NaN"));
      } else {
        out.append(
            value > 0
                ? properties.get("positiveInf", "Inf")
                : properties.get("negativeInf", "-Inf"));
      }
    };
  }

  private static ValueWriter flat(DataType type, ValueWriter writer) {
    if (type.isNested()) {
      throw WriteOptions.unsupportedType("CSV", type);
    }
    return writer;
  }

  private boolean needsQuotes(TextBuffer value, byte comment) {
    byte[] bytes = value.array();
    int end = value.size();
    if (end == 0
        || bytes[0] == comment
        || (bytes[0] & 0xff) <= ' '
        || (bytes[end - 1] & 0xff) <= ' ') {
      return true;
    }
    for (int at = 0; at < end; at++) {
      byte next = bytes[at];
      if (next == dialect.separator()[0]
          || next == dialect.quote()
          || next == '\n'
          || next == '\r') {
        return true;
      }
    }
    return false;
  }

  private void quote(TextBuffer value, boolean multiLine, TextBuffer out) {
    byte[] bytes = value.array();
    if (dialect.quote() < 0) {
      throw WriteOptions.unfit(
          "the value '" + value + "' needs quotes, which the table has switched off");
    }
    out.write(dialect.quote());
    int copied = 0;
    for (int at = 0; at < value.size(); at++) {
      byte next = bytes[at];
      if (next == dialect.quote() || next == dialect.escape()) {
        out.append(bytes, copied, at - copied)
            .write(dialect.escape() < 0 ? next : dialect.escape());
        copied = at;
      } else if (!multiLine && (next == '\n' || next == '\r')) {
        throw WriteOptions.unfit(
            "the value "
                + Bytes.excerpt(bytes, 0, value.size())
                + " holds a line end, which this CSV table cannot read");
      }
    }
    out.append(bytes, copied, value.size() - copied).write(dialect.quote());
  }
}
