package io.forager.scan.internal.plan;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import java.util.List;

/**
 * A table as its row filter and masks show it, or a view with its owner's rights. A plan scans it
 * as it does any table, so no rewrite can reach the stored rows; only the engine's barrier opens
 * it, as the scan starts.
 */
public interface GuardedSource extends TableSource {
  /** Whether a filter may be tried on stored rows, hidden ones too. */
  boolean admits(Expr filter);

  /** The plan for some columns of the visible rows that pass filters which it {@link #admits}. */
  Plan open(List<Integer> columns, List<Expr> filters);

  /** A failure behind the barrier, less whatever it says of stored values, files and partitions. */
  default RuntimeException conceal(RuntimeException failure) {
    return conceal(name(), failure);
  }

  static RuntimeException conceal(String table, RuntimeException failure) {
    ErrorCode code = failure instanceof ForagerException known ? known.code() : ErrorCode.INTERNAL;
    return switch (code) {
      case CANCELLED, CONFLICT, METASTORE_UNREACHABLE, OUT_OF_MEMORY -> failure;
      default ->
          new ForagerException(
              code,
              "Reading %s failed with %s. The details are withheld, since they could show what a row filter, mask or view hides"
                  .formatted(table, code));
    };
  }
}
