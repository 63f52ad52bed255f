package io.forager.app.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Vector;
import java.util.List;

/**
 * CSV with a heading, quoted as in RFC 4180. NULL is an empty field, and empty text is {@code ""}.
 */
final class CsvPrinter implements RowPrinter {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final ValueWriter[] writers;
  private final boolean forSpreadsheet;
  private final TextBuffer text;

  CsvPrinter(List<Field> columns, boolean forSpreadsheet, TextBuffer text) {
    this.forSpreadsheet = forSpreadsheet;
    this.text = text;
    writers = columns.stream().map(column -> writer(column.type())).toArray(ValueWriter[]::new);
    text.append(forSpreadsheet ? BYTE_ORDER_MARK : "");
    for (int index = 0; index < writers.length; index++) {
      writeField(columns.get(index).name());
      endField(index);
    }
  }

  @Override
  public void print(Vector[] columns, int row) {
    for (int index = 0; index < writers.length; index++) {
      Vector column = columns[index];
      if (!column.isNull(row)) {
        writers[index].write(column.base(), column.indexOf(row), text);
      }
      endField(index);
    }
  }

  private ValueWriter writer(DataType type) {
    if (type.isText()) {
      return (vector, row, out) -> {
        BytesVector strings = (BytesVector) vector;
        writeField(strings.data, strings.starts[row], strings.lengths[row]);
      };
    }
    ValueWriter plain = PlainText.writer(type);
    if (type.isNested() || type.kind() == DataType.Kind.BINARY) {
      TextBuffer scratch = new TextBuffer();
      return (vector, row, out) -> writeField(plain.spell(vector, row, scratch));
    }
    return plain;
  }

  private void endField(int index) {
    text.append(index == writers.length - 1 ? '\n' : ',');
  }

  private void writeField(String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    writeField(utf8, 0, utf8.length);
  }

  private void writeField(byte[] utf8, int start, int length) {
    int end = start + length;
    boolean plain = length > 0 && !forSpreadsheet;
    for (int at = start; plain && at < end; at++) {
      plain = utf8[at] != ',' && utf8[at] != '"' && utf8[at] != '\n' && utf8[at] != '\r';
    }
    if (plain) {
      text.append(utf8, start, length);
      return;
    }
    text.append('"');
    if (forSpreadsheet && length > 0 && FORMULA_STARTS.indexOf(utf8[start]) >= 0) {
      text.append('\'');
    }
    for (int at = start; at < end; at++) {
      if (utf8[at] == '"') {
        text.append('"');
      }
      text.append((char) utf8[at]);
    }
    text.append('"');
  }
}
