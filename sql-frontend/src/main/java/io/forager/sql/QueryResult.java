package io.forager.sql;

import io.forager.catalog.Field;
import io.forager.catalog.secret.Redaction;
import io.forager.scan.ColumnBatch;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.sql.internal.command.Answer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An answer's rows, as the engine gives them. */
final class QueryResult implements Result {
  private final Query query;
  private final List<Field> columns;
  private final @Nullable BatchStream batches;
  private final Supplier<@Nullable ColumnBatch> shown;
  private final Runnable release;
  private final long rowsWritten;

  QueryResult(Query query, Answer answer, Redaction redaction, Runnable release) {
    this.query = query;
    this.columns = answer.columns();
    this.batches = answer.plan() == null ? answer.started() : query.run(answer.plan());
    RedactedRows redacted = new RedactedRows(redaction, columns);
    this.shown =
        VectorBatch.showing(columns, () -> batches == null ? null : redacted.next(batches));
    this.release = release;
    this.rowsWritten = answer.rowsWritten();
  }

  @Override
  public long rowsWritten() {
    return rowsWritten;
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public @Nullable ColumnBatch next() {
    return shown.get();
  }

  @Override
  public void cancel() {
    query.cancel();
  }

  @Override
  public void close() {
    try {
      if (batches != null) {
        batches.close();
      }
    } finally {
      release.run();
    }
  }
}
