package io.forager.scan.internal.join;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.operator.CollectedRows;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.NestedFlows;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.spill.SpilledPartitions;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * Runs a join: reads the right side into a table, then streams the left side past it. If the right
 * side is too large, both are spilled by the hash of their keys, and joined a partition at a time.
 */
public final class HashJoin {
  private static final String PURPOSE = "a join";

  private HashJoin() {}

  /** Joins the two sides, which {@code run} turns into flows. */
  public static Flow join(Execution execution, Plan.Join join, Function<Plan, Flow> run) {
    Flow right = run.apply(join.right());
    if (join.keys().isEmpty()) {
      return inMemory(execution, join, CollectedRows.of(execution, right, PURPOSE), run);
    }
    SpilledPartitions rights = partitions(execution, join, right, Plan.Join.Key::right);
    int firstKey = join.keys().get(0).right();
    AtomicBoolean spilledNull = new AtomicBoolean();
    CollectedRows rows =
        CollectedRows.orElse(
            execution,
            right,
            PURPOSE,
            chunk -> {
              spilledNull.compareAndSet(false, chunk.columns()[firstKey].nulls != null);
              rights.add(chunk.columns(), chunk.size());
            });
    Plan.Join plain = join;
    if (join.kind() == JoinKind.NOT_IN) {
      plain =
          asAntiJoin(
              join,
              rows != null && rows.size() == 0,
              rows == null ? spilledNull.get() : rows.columns()[firstKey].nulls != null);
    }
    return rows == null
        ? byPartition(execution, plain, run.apply(plain.left()), rights)
        : inMemory(execution, plain, rows, run);
  }

  /** NOT IN is true of any key if the list is empty, and else unknown if a NULL takes part. */
  private static Plan.Join asAntiJoin(Plan.Join join, boolean listIsEmpty, boolean listHasNull) {
    int key = join.keys().get(0).left();
    Expr known =
        listHasNull
            ? Exprs.FALSE
            : new Expr.Not(new Expr.IsNull(new Expr.Column(key, join.left().types().get(key))));
    Plan left = listIsEmpty ? join.left() : new Plan.Filter(join.left(), known);
    return new Plan.Join(
        JoinKind.LEFT_ANTI, left, join.right(), join.keys(), join.condition(), join.columns());
  }

  private static SpilledPartitions partitions(
      Execution execution, Plan.Join join, Flow side, Function<Plan.Join.Key, Integer> column) {
    boolean nullsMatch = join.keys().stream().anyMatch(Plan.Join.Key::nullsEqual);
    return new SpilledPartitions(
        execution, side.types(), join.keys().stream().map(column).toList(), nullsMatch);
  }

  private static Flow byPartition(
      Execution execution, Plan.Join join, Flow left, SpilledPartitions rights) {
    SpilledPartitions lefts = partitions(execution, join, left, Plan.Join.Key::left);
    CollectedRows.inChunks(
        execution, left, PURPOSE, chunk -> lefts.add(chunk.columns(), chunk.size()));
    Pipeline partitions =
        NestedFlows.pipeline(
            SpilledPartitions.COUNT,
            partition ->
                inMemory(
                    execution,
                    join,
                    CollectedRows.of(execution, rights.flow(partition), PURPOSE),
                    narrowed -> lefts.flow(partition)));
    return Flow.of(join.types(), partitions).holding(List.of(lefts, rights));
  }

  private static Flow inMemory(
      Execution execution, Plan.Join join, CollectedRows right, Function<Plan, Flow> run) {
    JoinTable table = new JoinTable(execution, join, right);
    List<DataType> types = join.types();
    Plan left = join.left();
    if (dropsUnmatchedLeftRows(join.kind())) {
      if (table.size == 0) {
        return new Flow(types, List.of(), List.of(table.memory));
      }
      left = KeyFilters.narrow(left, join.keys(), table);
    }
    Flow leftRows = run.apply(left);
    Flow joined =
        leftRows
            .through(types, input -> new ProbeStep(input, execution, join, leftRows.types(), table))
            .holding(List.of(table.memory));
    return join.kind().tracksRightRows()
        ? joined.followedBy(Flow.of(types, rightRowsAlone(join, leftRows.types(), table)))
        : joined;
  }

  static boolean dropsUnmatchedLeftRows(JoinKind kind) {
    return switch (kind) {
      case INNER, RIGHT, LEFT_SEMI, RIGHT_SEMI, RIGHT_ANTI -> true;
      case LEFT, FULL, LEFT_ANTI, NOT_IN -> false;
    };
  }

  /** The right rows that a semi join matched, or that any other join did not. */
  private static Pipeline rightRowsAlone(
      Plan.Join join, List<DataType> leftTypes, JoinTable table) {
    boolean wanted = join.kind() == JoinKind.RIGHT_SEMI;
    Vector[] nulls =
        leftTypes.stream().map(type -> Values.constant(type, null)).toArray(Vector[]::new);
    return Pipeline.ofBatches(
        Vector.batchesFor(table.size),
        () -> {
          PairView view = new PairView(table, leftTypes, join.columns());
          int[] rows = new int[Vector.MAX_ROWS];
          return batch -> {
            int from = batch * Vector.MAX_ROWS;
            int count = 0;
            for (int row = from; row < Math.min(table.size, from + Vector.MAX_ROWS); row++) {
              rows[count] = row;
              count += table.matched[row] == wanted ? 1 : 0;
            }
            return count == 0 ? null : view.show(nulls, Rows.all(), rows, count);
          };
        });
  }
}
