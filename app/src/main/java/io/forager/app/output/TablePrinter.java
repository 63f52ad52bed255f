package io.forager.app.output;

import io.forager.catalog.Field;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Aligned columns, as wide as the first rows need. No value is ever cut. */
final class TablePrinter implements RowPrinter {
  private static final int MEASURED_ROWS = 1000;

  /** One very long value overflows its column, rather than padding every other row. */
  private static final int MAX_WIDTH = 120;

  private final List<Field> columns;
  private final TextBuffer text;
  private final TextBuffer scratch = new TextBuffer();
  private final ValueWriter[] writers;
  private final int[] widths;

  /** The heading and the rows that wait for the widths; empty once those are fixed. */
  private final List<String[]> waiting = new ArrayList<>();

  TablePrinter(List<Field> columns, TextBuffer text) {
    this.columns = columns;
    this.text = text;
    writers = columns.stream().map(Field::type).map(PlainText::writer).toArray(ValueWriter[]::new);
    widths = new int[columns.size()];
    measure(columns.stream().map(column -> printable(column.name())).toArray(String[]::new));
  }

  @Override
  public void print(Vector[] vectors, int row) {
    String[] cells = new String[writers.length];
    for (int index = 0; index < cells.length; index++) {
      Vector vector = vectors[index];
      cells[index] =
          vector.isNull(row)
              ? "NULL"
              : printable(writers[index].spell(vector.base(), vector.indexOf(row), scratch));
    }
    if (waiting.isEmpty()) {
      printRow(cells);
    } else {
      measure(cells);
      if (waiting.size() > MEASURED_ROWS) {
        printWaiting();
      }
    }
  }

  @Override
  public void finish() {
    if (!waiting.isEmpty()) {
      printWaiting();
    }
    printRule();
  }

  private void measure(String[] cells) {
    waiting.add(cells);
    for (int index = 0; index < cells.length; index++) {
      widths[index] = Math.min(MAX_WIDTH, Math.max(widths[index], width(cells[index])));
    }
  }

  private void printWaiting() {
    printRule();
    printRow(waiting.get(0));
    printRule();
    waiting.stream().skip(1).forEach(this::printRow);
    waiting.clear();
  }

  private void printRule() {
    for (int width : widths) {
      text.append('+').append("-".repeat(width + 2));
    }
    text.append("+\n");
  }

  private void printRow(String[] cells) {
    for (int index = 0; index < cells.length; index++) {
      String padding = " ".repeat(Math.max(0, widths[index] - width(cells[index])));
      boolean right = columns.get(index).type().isNumeric();
      text.append("| ").append(right ? padding + cells[index] : cells[index] + padding).append(' ');
    }
    text.append("|\n");
  }

  private static int width(String cell) {
    int width = 0;
    for (int at = 0; at < cell.length(); at = cell.offsetByCodePoints(at, 1)) {
      int character = cell.codePointAt(at);
      width += character < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(character));
    }
    return width;
  }

  /** Spells out control characters, which would break the row or command the terminal. */
  private static String printable(String value) {
    StringBuilder escaped = new StringBuilder(value.length());
    for (int at = 0; at < value.length(); at++) {
      char character = value.charAt(at);
      if (!Character.isISOControl(character)) {
        escaped.append(character);
      } else {
        int common = "\n\r\t".indexOf(character);
        escaped.append(
            common >= 0 ? "\\" + "nrt".charAt(common) : "\\u%04x".formatted((int) character));
      }
    }
    return escaped.toString();
  }
}
