package io.forager.scan.internal.expr;

import io.forager.catalog.DataType;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.function.ScalarFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose operands already have the types that it needs. {@link Exprs} builds them from
 * operands that may not.
 */
public sealed interface Expr {
  DataType type();

  default List<Expr> children() {
    return List.of();
  }

  /** The same operation on other operands of the same types. */
  default Expr withChildren(List<Expr> children) {
    return this;
  }

  /** Applies {@code rule} to each node, from the leaves up. */
  default Expr rewrite(UnaryOperator<Expr> rule) {
    Cancellation.check();
    List<Expr> rewritten = new ArrayList<>();
    for (Expr child : children()) {
      rewritten.add(child.rewrite(rule));
    }
    return rule.apply(withChildren(rewritten));
  }

  /** The same expression on other columns. */
  default Expr mapColumns(IntUnaryOperator mapping) {
    return rewrite(
        node ->
            node instanceof Column column
                ? new Column(mapping.applyAsInt(column.index), column.type)
                : node);
  }

  /** The columns that it reads, each once. */
  default List<Column> columns() {
    Map<Integer, Column> found = new LinkedHashMap<>();
    addColumns(this, found);
    return new ArrayList<>(found.values());
  }

  private static void addColumns(Expr expr, Map<Integer, Column> found) {
    if (expr instanceof Column column) {
      found.putIfAbsent(column.index, column);
    }
    for (Expr child : expr.children()) {
      addColumns(child, found);
    }
  }

  /** False if the same row may give another value. */
  default boolean isDeterministic() {
    for (Expr child : children()) {
      if (!child.isDeterministic()) {
        return false;
      }
    }
    return !(this instanceof Call call) || call.function.isDeterministic();
  }

  /** An expression that is true, false or NULL. */
  sealed interface Condition extends Expr {
    @Override
    default DataType type() {
      return DataType.BOOLEAN;
    }
  }

  /** A column of the input. */
  record Column(int index, DataType type) implements Expr {}

  /**
   * A constant, spelled as {@link io.forager.scan.internal.vector.Values} spells it.
   *
   * @param isWritten whether it was given rather than computed. That decides how many digits an
   *     integer has beside a decimal, and nothing else, so equality ignores it
   */
  record Literal(@Nullable Object value, DataType type, boolean isWritten) implements Expr {
    public Literal(@Nullable Object value, DataType type) {
      this(value, type, false);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Literal literal
          && Objects.equals(value, literal.value)
          && type.equals(literal.type);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(value);
    }
  }

  /** A function or arithmetic operator. */
  record Call(ScalarFunction function, List<Expr> children, DataType type) implements Expr {
    @Override
    public Expr withChildren(List<Expr> children) {
      return new Call(function, children, type);
    }
  }

  /** A conversion. A value that cannot be converted is an error or, if {@code lenient}, NULL. */
  record Cast(Expr input, DataType type, boolean lenient) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(input);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
      return new Cast(children.get(0), type, lenient);
    }
  }

  /** A comparison of two values of one type. */
  record Compare(Comparison comparison, Expr left, Expr right) implements Condition {
    @Override
    public List<Expr> children() {
      return List.of(left, right);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
      return new Compare(comparison, children.get(0), children.get(1));
    }
  }

  /** Membership in a list of constants of the input's type, none of them NULL. */
  record In(Expr input, List<Object> values) implements Condition {
    @Override
    public List<Expr> children() {
      return List.of(input);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
      return new In(children.get(0), values);
    }
  }

  /** IS NULL. */
  record IsNull(Expr input) implements Condition {
    @Override
    public List<Expr> children() {
      return List.of(input);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
      return new IsNull(children.get(0));
    }
  }

  /** NOT. */
  record Not(Expr input) implements Condition {
    @Override
    public List<Expr> children() {
      return List.of(input);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
      return new Not(children.get(0));
    }
  }

  /** AND. An operand is not evaluated for a row that an earlier one found false. */
  record And(List<Expr> children) implements Condition {
    @Override
    public Expr withChildren(List<Expr> children) {
      return new And(children);
    }
  }

  /** OR. An operand is not evaluated for a row that an earlier one found true. */
  record Or(List<Expr> children) implements Condition {
    @Override
    public Expr withChildren(List<Expr> children) {
      return new Or(children);
    }
  }

  /** CASE: each condition followed by its result, and last the result for all other rows. */
  record Case(List<Expr> children, DataType type) implements Expr {
    @Override
    public Expr withChildren(List<Expr> children) {
      return new Case(children, type);
    }
  }

  /** The first operand that is not NULL. The later ones are not evaluated. */
  record Coalesce(List<Expr> children, DataType type) implements Expr {
    @Override
    public Expr withChildren(List<Expr> children) {
      return new Coalesce(children, type);
    }
  }
}
