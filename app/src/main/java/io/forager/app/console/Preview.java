package io.forager.app.console;

import io.forager.app.output.OutputFormat;
import io.forager.app.output.RowPrinter;
import io.forager.catalog.Field;
import io.forager.scan.ColumnBatch;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Vector;
import io.forager.sql.Result;
import io.forager.sql.Session;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a result. Values are text, since JavaScript would round large numbers.
 *
 * @param truncated whether more rows follow
 * @param csv the same rows for a spreadsheet, if they are asked for and are all
 * @param database the session's, after the statement
 */
record Preview(
    List<Heading> columns,
    List<List<@Nullable String>> rows,
    boolean truncated,
    @Nullable String csv,
    long rowsWritten,
    long millis,
    String database,
    boolean inTransaction) {
  private static final int MAX_ROWS = 10_000;
  private static final int MAX_BYTES = 4 << 20;

  record Heading(String name, String type, boolean numeric) {
    static Heading of(Field field) {
      return new Heading(field.name(), field.type().toString(), field.type().isNumeric());
    }
  }

  static Preview of(Result result, Session session, long startNanos, boolean withCsv) {
    Collector collector = new Collector(result.columns());
    boolean truncated = !collector.takeAll(result);
    return new Preview(
        result.columns().stream().map(Heading::of).toList(),
        collector.rows,
        truncated,
        withCsv && !truncated
            ? new String(collector.csv.toByteArray(), StandardCharsets.UTF_8)
            : null,
        result.rowsWritten(),
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos),
        session.database().catalog() + "." + session.database().name(),
        session.inTransaction());
  }

  private static final class Collector {
    private final List<List<@Nullable String>> rows = new ArrayList<>();
    private final TextBuffer csv = new TextBuffer();
    private final TextBuffer scratch = new TextBuffer();
    private final List<ValueWriter> writers;
    private final RowPrinter printer;

    Collector(List<Field> columns) {
      writers = columns.stream().map(Field::type).map(PlainText::writer).toList();
      printer = OutputFormat.SPREADSHEET.printer(columns, csv);
    }

    /** False if rows are left. */
    boolean takeAll(Result result) {
      for (ColumnBatch shown : result) {
        Batch batch = Objects.requireNonNull(VectorBatch.unwrap(shown));
        for (int row = 0; row < batch.size(); row++) {
          if (rows.size() == MAX_ROWS || csv.size() > MAX_BYTES) {
            return false;
          }
          take(batch, row);
        }
      }
      return true;
    }

    private void take(Batch batch, int row) {
      List<@Nullable String> cells = new ArrayList<>(writers.size());
      for (ValueWriter writer : writers) {
        Vector column = batch.column(cells.size());
        cells.add(
            column.isNull(row) ? null : writer.spell(column.base(), column.indexOf(row), scratch));
      }
      rows.add(cells);
      printer.print(batch.columns(), row);
    }
  }
}
