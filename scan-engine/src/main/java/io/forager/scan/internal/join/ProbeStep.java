package io.forager.scan.internal.join;

import io.forager.catalog.DataType;
import io.forager.scan.internal.eval.Conditions;
import io.forager.scan.internal.eval.Evaluator;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.hash.KeyTable;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Operator;
import io.forager.scan.internal.pipeline.Step;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Matches batches of a join's left side against the table of its right side. */
final class ProbeStep extends Step {
  private final Execution execution;
  private final Plan.Join join;
  private final JoinKind kind;
  private final JoinTable table;
  private final KeyTable.Finder finder;
  private final PairView output;
  private final PairView conditionInput;
  private final @Nullable Evaluator condition;
  private final boolean givesPairs;
  private final boolean tracksLeftRows;

  private final int[] ids = new int[Vector.MAX_ROWS];
  private final RangeIndex.Search search;

  /** Unless keys are unique, each left row's candidates: a range of {@code rowsByKey}. */
  private final int[] starts;

  private final int[] ends;
  private final int[] leftRows = new int[Vector.MAX_ROWS];
  private final int[] rightRows = new int[Vector.MAX_ROWS];
  private final int[] passed = new int[Vector.MAX_ROWS];
  private final boolean[] matched = new boolean[Vector.MAX_ROWS];
  private @Nullable Batch input;

  /** The next left row to pair. */
  private int row;

  ProbeStep(
      Operator input,
      Execution execution,
      Plan.Join join,
      List<DataType> leftTypes,
      JoinTable table) {
    super(input);
    this.execution = execution;
    this.join = join;
    this.table = table;
    kind = join.kind();
    finder = table.keys.newFinder();
    search = table.ranges.newSearch();
    starts = new int[table.isUnique ? 0 : Vector.MAX_ROWS];
    ends = new int[starts.length];
    output = new PairView(table, leftTypes, join.columns());
    Expr residual = join.condition();
    List<Integer> read =
        residual == null ? List.of() : residual.columns().stream().map(Expr.Column::index).toList();
    conditionInput = new PairView(table, leftTypes, read);
    condition =
        residual == null
            ? null
            : Evaluators.of(residual.mapColumns(read::indexOf), execution.zone());
    givesPairs =
        kind == JoinKind.INNER
            || kind == JoinKind.LEFT
            || kind == JoinKind.RIGHT
            || kind == JoinKind.FULL;
    tracksLeftRows = kind == JoinKind.LEFT_SEMI || !HashJoin.dropsUnmatchedLeftRows(kind);
  }

  @Override
  protected @Nullable Batch first(Batch batch) {
    input = batch;
    row = 0;
    findKeys(batch);
    if (tracksLeftRows) {
      boolean keyDecides = !givesPairs && condition == null;
      for (int i = 0; i < batch.size(); i++) {
        matched[i] = keyDecides && ids[i] >= 0;
      }
      row = keyDecides ? batch.size() : 0;
    }

    if (!table.isUnique && row < batch.size()) {
      findCandidates(batch);
    }
    return more();
  }

  private void findCandidates(Batch batch) {
    for (int i = 0; i < batch.size(); i++) {
      starts[i] = table.starts[Math.max(0, ids[i])];
      ends[i] = table.starts[ids[i] + 1];
    }
    search.narrow(batch, starts, ends);
  }

  @Override
  protected @Nullable Batch more() {
    Batch batch = input;
    if (batch == null) {
      return null;
    }
    while (row < batch.size()) {
      execution.check();
      int pairs =
          applyCondition(batch, table.isUnique ? pairUnique(batch.size()) : pairMany(batch.size()));
      markMatches(pairs);
      if (givesPairs && pairs > 0) {
        boolean eachRowOnce = table.isUnique && pairs == batch.size();
        return output.show(batch.columns(), eachRowOnce ? Rows.all() : leftRows, rightRows, pairs);
      }
    }
    input = null;
    return tracksLeftRows ? leftRowsAlone(batch) : null;
  }

  private void findKeys(Batch batch) {
    Vector[] keys = new Vector[join.keys().size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = batch.column(join.keys().get(i).left());
    }
    finder.find(keys, batch.size(), ids);
    for (int key = 0; key < keys.length; key++) {
      if (keys[key].base().nulls != null && !join.keys().get(key).nullsEqual()) {
        for (int i = 0; i < batch.size(); i++) {
          ids[i] = keys[key].isNull(i) ? KeyTable.ABSENT : ids[i];
        }
      }
    }
  }

  private int pairUnique(int size) {
    int pairs = 0;
    for (int i = 0; i < size; i++) {
      leftRows[pairs] = i;
      rightRows[pairs] = ids[i];
      pairs += ~ids[i] >>> 31;
    }
    for (int i = 0; table.rowsByKey.length > 0 && i < pairs; i++) {
      rightRows[i] = table.rowsByKey[rightRows[i]];
    }
    row = size;
    return pairs;
  }

  private int pairMany(int size) {
    int pairs = 0;
    for (; row < size; row++) {
      int from = starts[row];
      int left = ends[row] - from;
      if (left <= 0 || isSettled(row)) {
        continue;
      }
      int taken = Math.min(left, Vector.MAX_ROWS - pairs);
      for (int i = 0; i < taken; i++) {
        leftRows[pairs] = row;
        rightRows[pairs++] = table.rowsByKey[from + i];
      }
      if (taken < left) {
        starts[row] += taken;
        break;
      }
    }
    return pairs;
  }

  /** Whether further pairs of this row could change nothing in a semi or anti join. */
  private boolean isSettled(int leftRow) {
    if (givesPairs) {
      return false;
    }
    return tracksLeftRows
        ? matched[leftRow]
        : condition == null && table.matched[table.rowsByKey[ends[leftRow] - 1]];
  }

  private int applyCondition(Batch batch, int pairs) {
    if (condition == null || pairs == 0) {
      return pairs;
    }
    Vector holds =
        condition.evaluate(conditionInput.show(batch.columns(), leftRows, rightRows, pairs));
    int kept = Conditions.positionsOfTrue(holds, pairs, passed);
    for (int i = 0; i < kept; i++) {
      leftRows[i] = leftRows[passed[i]];
      rightRows[i] = rightRows[passed[i]];
    }
    return kept;
  }

  private void markMatches(int pairs) {
    for (int i = 0; tracksLeftRows && i < pairs; i++) {
      matched[leftRows[i]] = true;
    }
    for (int i = 0; table.matched.length > 0 && i < pairs; i++) {
      table.matched[rightRows[i]] = true;
    }
  }

  /** The rows that a semi join matched, or that any other join did not. */
  private @Nullable Batch leftRowsAlone(Batch batch) {
    boolean wanted = kind == JoinKind.LEFT_SEMI;
    int count = 0;
    for (int i = 0; i < batch.size(); i++) {
      leftRows[count] = i;
      count += matched[i] == wanted ? 1 : 0;
    }
    Arrays.fill(rightRows, 0, count, table.nullRow());
    return count == 0
        ? null
        : output.show(
            batch.columns(), count == batch.size() ? Rows.all() : leftRows, rightRows, count);
  }
}
