package io.forager.scan.internal.read;

import io.forager.catalog.DataType;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.eval.Conditions;
import io.forager.scan.internal.eval.Evaluator;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.ColumnFilter;
import io.forager.scan.internal.function.RangeHint;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.hash.KeyTable;
import io.forager.scan.internal.prune.Range;
import io.forager.scan.internal.prune.ValueSet;
import io.forager.scan.internal.table.FileColumns;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a scan's filters say of one column, for the format that reads it as {@code fileType}. */
final class SlotFilter implements ColumnFilter {
  private static final int MOST_POINTS = 100;

  private final DataType type;
  private final DataType fileType;
  private final ValueSet values;
  private final Kernel conversion;
  private final Evaluator condition;
  private final boolean admitsNull;
  private final List<RangeHint> hints;

  private SlotFilter(
      DataType type,
      DataType fileType,
      ValueSet values,
      Kernel conversion,
      Evaluator condition,
      List<RangeHint> hints) {
    this.hints = hints;
    this.type = type;
    this.fileType = fileType;
    this.values = values;
    this.conversion = conversion;
    this.condition = condition;
    admitsNull = values.hasNull() && anyPasses(Values.constant(fileType, null), 1);
  }

  /** The filter of a slot, or null if the scan's filters say nothing of it alone. */
  static @Nullable ColumnFilter of(ScanSpec spec, int slot, DataType fileType, ZoneId zone) {
    ValueSet values = ValueSet.of(spec.filters(), slot);
    List<Expr> own =
        spec.filters().stream()
            .filter(
                filter ->
                    filter.isDeterministic()
                        && filter.columns().stream()
                            .map(Expr.Column::index)
                            .toList()
                            .equals(List.of(slot)))
            .map(filter -> filter.mapColumns(index -> 0))
            .toList();
    DataType type = spec.field(slot).type();
    List<RangeHint> hints = new ArrayList<>();
    for (Expr filter : spec.filters()) {
      if (filter instanceof Expr.Call call
          && call.function() instanceof RangeHint hint
          && call.children().get(0) instanceof Expr.Column column
          && column.index() == slot
          && fileType.equals(type)
          && KeyTable.isInteger(type)) {
        hints.add(hint);
      }
    }
    if (!spec.prunes()
        || type.isNested()
        || (values.isEverything() && own.isEmpty() && hints.isEmpty())) {
      return null;
    }
    return new SlotFilter(
        type,
        fileType,
        values,
        Conversions.forColumn(spec.field(slot).name(), fileType, type, zone),
        Evaluators.of(new Expr.And(own), zone),
        hints);
  }

  @Override
  public boolean admits(Bounds bounds) {
    if (!FileColumns.sharesBounds(fileType, type)) {
      return true;
    }
    return hintsAdmit(bounds)
        && values.meets(
            new Bounds(
                bounds.min(),
                bounds.max(),
                admitsNull && bounds.mayHoldNulls(),
                bounds.mayHoldValues()),
            type.isFloating());
  }

  @Override
  public boolean admitsAny(FlatVector dictionary, int size) {
    View view = new View(fileType);
    boolean any = admitsNull;
    for (int from = 0; from < size && !any; from += Vector.MAX_ROWS) {
      int count = Math.min(Vector.MAX_ROWS, size - from);
      any = anyPasses(view.select(dictionary, Rows.range(from, count), count), count);
    }
    return any;
  }

  @Override
  public @Nullable List<Object> points() {
    List<Range> ranges = values.ranges();
    boolean listed =
        fileType.equals(type)
            && FileColumns.sharesBounds(type, type)
            && !type.isFloating()
            && !admitsNull;
    if (!listed || ranges.size() > MOST_POINTS || !ranges.stream().allMatch(Range::isPoint)) {
      return null;
    }
    return ranges.stream().map(range -> Objects.requireNonNull(range.low())).toList();
  }

  private boolean hintsAdmit(Bounds bounds) {
    for (RangeHint hint : hints) {
      if (bounds.min() instanceof Number min
          && bounds.max() instanceof Number max
          && !(bounds.mayHoldNulls() && hint.admitsNull())
          && !hint.admits(unscaled(min), unscaled(max))) {
        return false;
      }
    }
    return true;
  }

  private long unscaled(Number bound) {
    return bound instanceof BigDecimal decimal
        ? decimal.movePointRight(type.scale()).longValue()
        : bound.longValue();
  }

  private boolean anyPasses(Vector fileValues, int count) {
    try {
      Vector[] converted = {conversion.apply(new Vector[] {fileValues}, count)};
      return Conditions.positionsOfTrue(
              condition.evaluate(new Batch(converted, count)), count, new int[count])
          > 0;
    } catch (ForagerException e) {
      // Whether the error counts depends on the other filters, so the rows must be read.
      return true;
    }
  }
}
