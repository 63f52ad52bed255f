package io.forager.sql.internal.optimize;

import static java.util.Objects.requireNonNull;

import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Placeholder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses how many rows a step gives. Only queries with joins ask, since it reads footers. */
final class Estimator {
  private static final double EQUALITY_SHARE = 0.1;
  private static final double CONDITION_SHARE = 0.3;
  private static final double LEAST_ANTI_SHARE = 0.3;
  private static final double ELEMENTS_PER_ARRAY = 5;

  /**
   * People write a semi join to drop rows. If it kept all, any place for it would cost the same.
   */
  private static final double MOST_SEMI_SHARE = 0.9;

  /** Where a column comes from. */
  private record Origin(Node node, @Nullable Expr value) {}

  private final IdentityHashMap<Node, Double> rowCounts = new IdentityHashMap<>();
  private final Map<Integer, Origin> origins = new HashMap<>();
  private final Map<Integer, Double> domains = new HashMap<>();

  double rows(Node node) {
    Double known = rowCounts.get(node);
    if (known == null) {
      node.inputs().forEach(this::rows);
      known = Math.max(1, estimate(node));
      rowCounts.put(node, known);
    }
    return known;
  }

  /**
   * The rows of a join of two steps that {@link #rows} has seen, or of joins of such.
   *
   * @param keys equalities of a left value and a right one
   * @param others the number of further conditions
   */
  double joinRows(JoinKind kind, double left, double right, List<Expr.Compare> keys, int others) {
    double pairs = left * right / keyValues(keys, left, right) * Math.pow(CONDITION_SHARE, others);
    double rows =
        switch (kind) {
          case LEFT -> Math.max(left, pairs);
          case FULL -> Math.max(Math.max(left, right), pairs);
          case LEFT_SEMI -> Math.min(left * MOST_SEMI_SHARE, pairs);
          case LEFT_ANTI, NOT_IN -> Math.max(left * LEAST_ANTI_SHARE, left - pairs);
          default -> pairs;
        };
    return Math.min(Math.max(1, rows), Float.MAX_VALUE);
  }

  private double estimate(Node node) {
    if (node instanceof Node.Filter filter) {
      return filter.conditions().stream()
          .mapToDouble(Estimator::share)
          .reduce(rows(filter.input()), (rows, share) -> rows * share);
    }
    if (node instanceof Node.Join join) {
      BitSet left = join.left().outputIds();
      List<Expr.Compare> keys = JoinGraph.keys(join.conditions(), left);
      int others = join.conditions().size() - keys.size();
      return joinRows(join.kind(), rows(join.left()), rows(join.right()), keys, others);
    }
    if (node instanceof Node.Compute compute) {
      for (Node.Assignment each : compute.assignments()) {
        origins.put(each.column().index(), new Origin(node, each.value()));
      }
      return rows(compute.input());
    }
    Origin here = new Origin(node, null);
    node.outputs().forEach(column -> origins.putIfAbsent(column.index(), here));
    if (node instanceof Node.Scan scan) {
      return scanRows(scan, scan.filters());
    }
    if (node instanceof Node.Constants constants) {
      return constants.rows().size();
    }
    if (node instanceof Node.Numbers numbers) {
      return (double) numbers.range().count();
    }
    double inputRows = node.inputs().stream().mapToDouble(this::rows).sum();
    if (node instanceof Node.Aggregate aggregate) {
      return Math.min(inputRows, combinations(aggregate.keys()));
    }
    if (node instanceof Node.Expand expand) {
      return inputRows * expand.rows().size();
    }
    if (node instanceof Node.Unnest) {
      return inputRows * ELEMENTS_PER_ARRAY;
    }
    return node instanceof Node.Limit limit
        ? Math.min(inputRows, (double) limit.count())
        : inputRows;
  }

  private double scanRows(Node.Scan scan, List<Expr> filters) {
    // EXPLAIN leaves placeholders for the values of subqueries, which it does not run.
    List<Expr> known = scan.onSource(withoutPlaceholders(filters));
    // The partitions that the scan skips are no part of its table, and are not even fetched.
    Stream<Expr> onPartitions =
        scan.onSource(withoutPlaceholders(scan.filters())).stream()
            .filter(scan.source()::decidesByPartition);
    double rows =
        scan.source().estimateRows(Stream.concat(onPartitions, known.stream()).distinct().toList());
    return Math.max(1, rows * Math.pow(CONDITION_SHARE, filters.size() - known.size()));
  }

  /** How many values the keys of a join take, so that one pair of rows in so many matches. */
  private double keyValues(List<Expr.Compare> keys, double leftRows, double rightRows) {
    double product = 1;
    double largest = 1;
    for (Expr.Compare key : keys) {
      double left = domain(key.left());
      double right = domain(key.right());
      // Filters thin out both sides' values independently, within the values that they share.
      double values =
          Math.max(
              Math.min(left, right),
              Math.max(Math.min(left, leftRows), Math.min(right, rightRows)));
      product *= values;
      largest = Math.max(largest, values);
    }
    if (keys.size() < 2) {
      return product;
    }
    // Several columns of one table are likely its key, which has no more values than it has rows.
    double bound =
        Math.min(
            rowsOfOneTable(keys.stream().map(Expr.Compare::left).toList()),
            rowsOfOneTable(keys.stream().map(Expr.Compare::right).toList()));
    return Math.max(largest, Math.min(product, bound));
  }

  private double rowsOfOneTable(List<Expr> values) {
    Node table = null;
    for (Expr value : values) {
      Node origin = source(value);
      if (origin == null || (table != null && origin != table)) {
        return Double.MAX_VALUE;
      }
      table = origin;
    }
    return table instanceof Node.Scan scan
        ? scanRows(scan, List.of())
        : rows(requireNonNull(table));
  }

  /** The step that first gives a value that is only renamed or cast since. */
  private @Nullable Node source(Expr value) {
    if (value instanceof Expr.Cast cast) {
      return source(cast.input());
    }
    Origin origin = value instanceof Column column ? origins.get(column.index()) : null;
    if (origin == null) {
      return null;
    }
    return origin.value() == null ? origin.node() : source(origin.value());
  }

  private double combinations(List<? extends Expr> values) {
    double product = 1;
    for (Expr value : values) {
      product = Math.min(product * domain(value), Float.MAX_VALUE);
    }
    return product;
  }

  /** The distinct values of an expression, before filters on other columns. */
  double domain(Expr value) {
    if (!(value instanceof Column column)) {
      return value instanceof Expr.Condition ? 2 : combinations(value.children());
    }
    Double known = domains.get(column.index());
    if (known == null) {
      known = Math.max(1, columnDomain(column));
      domains.put(column.index(), known);
    }
    return known;
  }

  private double columnDomain(Column column) {
    Origin origin = requireNonNull(origins.get(column.index()));
    if (origin.value() != null) {
      return domain(origin.value());
    }
    if (origin.node() instanceof Node.Scan scan) {
      BitSet id = Expressions.columns(column);
      List<Expr> own = scan.filters().stream().filter(f -> Expressions.readsOnly(f, id)).toList();
      double all = scanRows(scan, List.of());
      double values = Math.min(all, scan.source().estimateDistinct(scan.position(column.index())));
      return values * scanRows(scan, own) / all;
    }
    if (origin.node() instanceof Node.Union union) {
      int position = union.outputs().indexOf(column);
      return union.branches().stream()
          .mapToDouble(branch -> domain(branch.columns().get(position)))
          .reduce(union.branches().size(), Math::max);
    }
    return rows(origin.node());
  }

  private static double share(Expr condition) {
    return condition instanceof Expr.Compare compare && compare.comparison() == Comparison.EQUAL
        ? EQUALITY_SHARE
        : CONDITION_SHARE;
  }

  private static List<Expr> withoutPlaceholders(List<Expr> filters) {
    return filters.stream()
        .filter(filter -> !Expressions.calls(filter, Placeholder.class))
        .toList();
  }
}
