package io.forager.app.output;

import io.forager.catalog.Field;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.output.JsonText;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.vector.Batch;
import io.forager.sql.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/** The ways to print a result. All of them stream. */
public enum OutputFormat {
  TABLE,
  CSV,
  JSONL,
  /** CSV that a spreadsheet opens as UTF-8, and in which it finds no formula. */
  SPREADSHEET;

  private static final int WRITE_BYTES = 64 << 10;

  /** Returns the number of rows. Nothing is printed if the result fails before its first ones. */
  public long print(Result result, OutputStream output) throws IOException {
    Batch batch = VectorBatch.unwrap(result.next());
    if (result.columns().isEmpty()) {
      return 0;
    }
    TextBuffer text = new TextBuffer();
    RowPrinter printer = printer(result.columns(), text);
    long rows = 0;
    for (; batch != null; batch = VectorBatch.unwrap(result.next())) {
      for (int row = 0; row < batch.size(); row++) {
        printer.print(batch.columns(), row);
        if (text.size() >= WRITE_BYTES) {
          text.drainTo(output);
        }
      }
      rows += batch.size();
      text.drainTo(output);
    }
    printer.finish();
    text.drainTo(output);
    return rows;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Writes the heading, if any, and returns what adds the rows. */
  public RowPrinter printer(List<Field> columns, TextBuffer text) {
    return switch (this) {
      case TABLE -> new TablePrinter(columns, text);
      case CSV, SPREADSHEET -> new CsvPrinter(columns, this == SPREADSHEET, text);
      case JSONL -> {
        JsonText.ObjectWriter writer = JsonText.RESULTS.object(columns);
        yield (vectors, row) -> {
          writer.write(vectors, row, text);
          text.append('\n');
        };
      }
    };
  }
}
