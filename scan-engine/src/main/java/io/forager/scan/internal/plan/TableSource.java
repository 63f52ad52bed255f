package io.forager.scan.internal.plan;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import java.util.List;

/** A table or path as one query sees it. The engine makes these. */
public interface TableSource {
  /** The name, for messages. */
  String name();

  /**
   * Equal for two sources of one statement only if, with equal columns, they have the same rows.
   */
  default Object identity() {
    return name();
  }

  /** The data columns, then the partition columns. */
  List<Field> columns();

  /**
   * A guess at the rows that pass {@code filters}, from partition values and a sample of footers.
   * The filters refer to {@link #columns}.
   */
  double estimateRows(List<Expr> filters);

  /**
   * Whether the filter reads only partition columns, and so is applied before any file is listed.
   */
  boolean decidesByPartition(Expr filter);

  /** A guess at a column's distinct values, in the partitions first asked about. */
  double estimateDistinct(int column);
}
