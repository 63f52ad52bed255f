package io.forager.scan.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the folds that aggregate calls need, each once. */
public final class Folds {
  private final Exprs exprs;
  private final int firstColumn;
  private final List<Fold> folds = new ArrayList<>();
  private final Map<Fold, Integer> positions = new HashMap<>();
  private @Nullable Expr filter;

  /** The folds' states will be the columns from {@code firstColumn} on. */
  public Folds(Exprs exprs, int firstColumn) {
    this.exprs = exprs;
    this.firstColumn = firstColumn;
  }

  public List<Fold> list() {
    return folds;
  }

  /** The result of an aggregate call, over the states of the folds that it adds. */
  public Expr call(String function, List<Expr> arguments, @Nullable Expr rowFilter) {
    filter = rowFilter;
    return Aggregates.get(function).bind(this, arguments);
  }

  Exprs exprs() {
    return exprs;
  }

  /** The state of a fold. Rows that the call's filter drops reach it as NULLs, which it ignores. */
  Expr state(Fold.Kind kind, Expr input) {
    Fold fold =
        new Fold(
            kind, filter == null ? input : exprs.caseWhen(List.of(filter), List.of(input), null));
    if (positions.putIfAbsent(fold, folds.size()) == null) {
      folds.add(fold);
    }
    return new Expr.Column(firstColumn + requireNonNull(positions.get(fold)), fold.stateType());
  }
}
