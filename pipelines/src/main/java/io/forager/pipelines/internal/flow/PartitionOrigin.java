package io.forager.pipelines.internal.flow;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.table.FileSource;
import io.forager.sql.internal.algebra.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The source whose partitions a query's result follows: the rows that have some values in certain
 * columns come only from the source's partitions that have those values.
 *
 * @param keys for each of the columns, its place among the source's partition columns
 */
record PartitionOrigin(FileSource source, List<Integer> keys) {
  /** Null if rows of other partitions may have a part in those of one. */
  static @Nullable PartitionOrigin of(Node node, List<Expr.Column> columns) {
    if (node instanceof Node.Scan scan) {
      if (!(scan.source() instanceof FileSource source) || !scan.outputs().containsAll(columns)) {
        return null;
      }
      List<Integer> keys =
          columns.stream()
              .map(column -> scan.position(column.index()) - source.dataColumns())
              .toList();
      return keys.stream().allMatch(key -> key >= 0) ? new PartitionOrigin(source, keys) : null;
    }
    if (node instanceof Node.Compute compute) {
      return throughAssignments(compute, columns);
    }
    if (node instanceof Node.Join join) {
      if (join.left().outputs().containsAll(columns)) {
        return join.kind() == JoinKind.FULL ? null : of(join.left(), columns);
      }
      return join.kind() == JoinKind.INNER ? of(join.right(), columns) : null;
    }
    boolean keepsApart =
        node instanceof Node.Filter
            || node instanceof Node.Sort
            || node instanceof Node.Unnest
            || (node instanceof Node.Aggregate aggregate && aggregate.keys().containsAll(columns))
            || (node instanceof Node.Window window && window.partition().containsAll(columns));
    return keepsApart ? of(node.inputs().get(0), columns) : null;
  }

  private static @Nullable PartitionOrigin throughAssignments(
      Node.Compute compute, List<Expr.Column> columns) {
    Map<Expr, Expr> values = new HashMap<>();
    compute
        .assignments()
        .forEach(assignment -> values.put(assignment.column(), assignment.value()));
    List<Expr.Column> copied = new ArrayList<>();
    for (Expr.Column column : columns) {
      if (!(values.getOrDefault(column, column) instanceof Expr.Column origin)) {
        return null;
      }
      copied.add(origin);
    }
    return of(compute.input(), copied);
  }
}
