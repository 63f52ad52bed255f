package io.forager.sql;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.ColumnBatch;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Tells the failures that are our fault from those that the input deserves. */
final class Faults {
  private static final int MAX_BATCHES = 20;

  private Faults() {}

  /** What went wrong inside and where; null if the statement gave rows or a clear error. */
  static String of(Session session, String sql) {
    Control control = new Control();
    // Damage can also ask for honest but endless work.
    CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(control::cancel);
    try (Result result = session.execute(SqlText.of(sql), List.of(), control)) {
      ColumnBatch batch = result.next();
      for (int count = 0; batch != null && count < MAX_BATCHES; count++) {
        Rows.values(batch, result.columns().size());
        batch = result.next();
      }
      return null;
    } catch (ForagerException e) {
      return e.code() == ErrorCode.INTERNAL || e.getCause() instanceof OutOfMemoryError
          ? describe(Objects.requireNonNullElse(e.getCause(), e))
          : null;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return describe(e);
    }
  }

  private static String describe(Throwable fault) {
    return fault.getClass().getSimpleName()
        + Stream.of(fault.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("io.forager"))
            .limit(3)
            .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
            .toList();
  }
}
