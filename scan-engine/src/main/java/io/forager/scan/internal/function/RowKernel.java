package io.forager.scan.internal.function;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Runs a {@link RowFunction} over a batch. */
final class RowKernel implements ScalarFunction.Kernel {
  /** Below this many rows, a loop of the function's own does not pay for its making. */
  private static final int OWN_LOOP_ROWS = 256;

  /** A slow function heeds a cancel after each run of so many rows. */
  private static final int ROWS_BETWEEN_CHECKS = 256;

  private static final Loop SHARED_LOOP = new RowLoop();

  /** The JIT profiles each copy of the loop apart, so it inlines the one function that it calls. */
  private static final ClassValue<Loop> OWN_LOOPS =
      new ClassValue<>() {
        @Override
        protected Loop computeValue(Class<?> function) {
          try (InputStream code =
              Objects.requireNonNull(RowLoop.class.getResourceAsStream("RowLoop.class"))) {
            return (Loop)
                MethodHandles.lookup()
                    .defineHiddenClass(code.readAllBytes(), true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
          } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("Cannot copy the row loop", e);
          }
        }
      };

  /** What a NULL argument and a rejected row lead to. */
  enum Mode {
    /** A NULL argument gives NULL, and a rejected row is an error. */
    STRICT,
    /** A NULL argument and a rejected row both give NULL. */
    LENIENT,
    /** The function is called for NULL arguments too. */
    SEES_NULLS
  }

  interface Loop {
    void run(RowFunction function, Row row, int from, int to);
  }

  private final String name;
  private final RowFunction function;
  private final Mode mode;
  private final Row row;
  private boolean[] skipped = new boolean[0];

  RowKernel(
      String name,
      RowFunction function,
      Mode mode,
      List<DataType> types,
      DataType resultType,
      ZoneId zone) {
    this.name = name;
    this.function = function;
    this.mode = mode;
    row = new Row(types, resultType, zone, mode == Mode.LENIENT);
  }

  @Override
  public Vector apply(Vector[] arguments, int count) {
    row.start(arguments, count);
    Loop loop = count < OWN_LOOP_ROWS ? SHARED_LOOP : OWN_LOOPS.get(function.getClass());
    int from = 0;
    if (mode != Mode.SEES_NULLS && markNulls(arguments, count)) {
      for (int i = 0; i < count; i++) {
        if (skipped[i]) {
          run(loop, from, i);
          row.result.setNull(i);
          from = i + 1;
        }
      }
    }
    run(loop, from, count);
    return row.result;
  }

  private void run(Loop loop, int from, int to) {
    int next = from;
    while (next < to) {
      int checked = (next / ROWS_BETWEEN_CHECKS + 1) * ROWS_BETWEEN_CHECKS;
      try {
        loop.run(function, row, next, Math.min(to, checked));
        if (checked <= to) {
          Cancellation.check();
        }
        next = checked;
        continue;
      } catch (ArithmeticException e) {
        reject(ErrorCode.NUMERIC_OVERFLOW, e);
      } catch (DateTimeException | IllegalArgumentException e) {
        reject(ErrorCode.INVALID_ARGUMENT, e);
      }
      next = row.at + 1;
    }
  }

  private void reject(ErrorCode code, RuntimeException cause) {
    if (mode != Mode.LENIENT) {
      throw new ForagerException(
          code, "Function " + name + " failed: " + cause.getMessage(), cause);
    }
    row.setNull();
  }

  private boolean markNulls(Vector[] arguments, int count) {
    boolean any = false;
    for (Vector argument : arguments) {
      boolean[] nulls = argument.base().nulls;
      if (nulls == null) {
        continue;
      }
      if (!any) {
        skipped = skipped.length < count ? new boolean[count] : skipped;
        Arrays.fill(skipped, 0, count, false);
        any = true;
      }
      int[] rows = Rows.of(argument);
      for (int i = 0; i < count; i++) {
        skipped[i] |= nulls[rows[i]];
      }
    }
    return any;
  }
}
