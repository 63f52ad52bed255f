package io.forager.scan.internal.aggregate;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.function.Declaration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate function: its names, its help text, and how it is made of folds. */
public record AggregateDeclaration(
    List<String> names,
    String parameters,
    String description,
    int fewestArguments,
    int mostArguments,
    Binder binder) {
  /** Builds a call's result from folds of its arguments. */
  @FunctionalInterface
  public interface Binder {
    /** Returns null if the function takes no arguments of these types. */
    @Nullable Expr bind(Folds folds, List<Expr> arguments);
  }

  public String usage() {
    return names.get(0) + "(" + parameters + ")";
  }

  Expr bind(Folds folds, List<Expr> arguments) {
    Expr result =
        arguments.size() < fewestArguments || arguments.size() > mostArguments
            ? null
            : binder.bind(folds, arguments);
    if (result == null) {
      throw Declaration.mismatch(usage(), arguments);
    }
    return result;
  }
}
