package io.forager.scan.internal.expr;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr.Literal;
import io.forager.scan.internal.function.Functions;
import io.forager.scan.internal.function.StructField;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds expressions: checks their types, adds Spark's implicit casts, and folds constants. */
public final class Exprs {
  public static final Literal TRUE = new Literal(true, DataType.BOOLEAN);
  public static final Literal FALSE = new Literal(false, DataType.BOOLEAN);
  private static final Literal UNKNOWN = new Literal(null, DataType.BOOLEAN);

  private final ZoneId zone;

  public Exprs(ZoneId zone) {
    this.zone = zone;
  }

  public ZoneId zone() {
    return zone;
  }

  public Literal literal(@Nullable Object value) {
    return Literals.of(value, zone);
  }

  /** A function or operator, by any of its names. */
  public Expr call(String name, List<Expr> arguments) {
    return foldNode(Functions.get(name).bind(this, arguments));
  }

  public Expr call(String name, Expr... arguments) {
    return call(name, List.of(arguments));
  }

  public Expr cast(Expr input, DataType type, boolean lenient) {
    if (input.type().equals(type)) {
      return input;
    }
    if (!TypeRules.casts(input.type(), type)) {
      throw mismatch("Cannot cast " + input.type() + " to " + type);
    }
    return foldNode(new Expr.Cast(input, type, lenient));
  }

  /** An implicit cast. */
  public Expr coerce(Expr input, DataType type) {
    if (!TypeRules.coerces(input.type(), type)) {
      throw mismatch("Expected " + type + ", but found " + input.type());
    }
    return cast(input, type, false);
  }

  public DataType commonType(List<DataType> types) {
    DataType common = DataType.VOID;
    for (DataType type : types) {
      DataType next = TypeRules.common(common, type);
      if (next == null) {
        throw mismatch(
            "Types " + common + " and " + type + " do not go together; cast one of them");
      }
      common = next;
    }
    return common;
  }

  /** Casts all to their common type. */
  public List<Expr> unify(List<Expr> inputs) {
    DataType type = commonType(inputs.stream().map(Expr::type).toList());
    return inputs.stream().map(input -> cast(input, type, false)).toList();
  }

  /** The input as a number, which a string or NULL becomes as a DOUBLE; null for other types. */
  public @Nullable Expr toNumber(Expr input) {
    if (input.type().isText() || input.type().kind() == Kind.VOID) {
      return coerce(input, DataType.DOUBLE);
    }
    return input.type().isNumeric() ? input : null;
  }

  /** An integer or decimal as a decimal. A written integer takes only the digits that it needs. */
  public Expr toDecimal(Expr input) {
    if (input.type().isIntegral()
        && input instanceof Literal literal
        && literal.isWritten()
        && literal.value() instanceof Number number) {
      return Literals.decimal(BigDecimal.valueOf(number.longValue()));
    }
    return cast(input, TypeRules.asDecimal(input.type()), false);
  }

  public Expr compare(Comparison comparison, Expr left, Expr right) {
    if (left instanceof Literal && !(right instanceof Literal)) {
      return compare(comparison.flip(), right, left);
    }
    if (comparison == Comparison.NOT_DISTINCT
        && right instanceof Literal literal
        && literal.value() == null) {
      return isNull(left);
    }
    List<Expr> operands = comparable(left, List.of(right));
    return foldNode(new Expr.Compare(comparison, operands.get(0), operands.get(1)));
  }

  public Expr in(Expr input, List<Expr> candidates) {
    List<Expr> operands = comparable(input, candidates);
    Expr value = operands.get(0);
    List<Object> constants = new ArrayList<>();
    List<Expr> alternatives = new ArrayList<>();
    for (Expr candidate : operands.subList(1, operands.size())) {
      if (candidate instanceof Literal literal && literal.value() != null && operands.size() > 2) {
        constants.add(literal.value());
      } else {
        alternatives.add(foldNode(new Expr.Compare(Comparison.EQUAL, value, candidate)));
      }
    }
    if (!constants.isEmpty()) {
      alternatives.add(0, foldNode(new Expr.In(value, constants)));
    }
    return or(alternatives);
  }

  public Expr isNull(Expr input) {
    return foldNode(new Expr.IsNull(input));
  }

  public Expr not(Expr input) {
    return foldNode(new Expr.Not(condition(input)));
  }

  public Expr and(List<Expr> inputs) {
    return foldNode(new Expr.And(inputs.stream().map(this::condition).toList()));
  }

  public Expr or(List<Expr> inputs) {
    return foldNode(new Expr.Or(inputs.stream().map(this::condition).toList()));
  }

  public Expr caseWhen(List<Expr> conditions, List<Expr> results, @Nullable Expr otherwise) {
    List<Expr> outcomes = new ArrayList<>(results);
    outcomes.add(otherwise == null ? literal(null) : otherwise);
    outcomes = unify(outcomes);
    List<Expr> children = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      children.add(condition(conditions.get(i)));
      children.add(outcomes.get(i));
    }
    children.add(outcomes.get(conditions.size()));
    return foldNode(new Expr.Case(children, outcomes.get(0).type()));
  }

  /** A struct's field or, of an array of structs, the array of that field. */
  public Expr field(Expr input, String name) {
    boolean many = input.type().kind() == Kind.ARRAY;
    DataType struct = many ? input.type().child(0) : input.type();
    if (struct.kind() != Kind.STRUCT) {
      throw mismatch("Cannot take field " + name + " of " + input.type());
    }
    int index = Field.indexOf(struct.fields(), name);
    if (index < 0) {
      throw new ForagerException(ErrorCode.COLUMN_NOT_FOUND, "No field " + name + " in " + struct);
    }
    Field field = struct.fields().get(index);
    DataType type = many ? DataType.array(field.type()) : field.type();
    return foldNode(new Expr.Call(new StructField(index, field.name()), List.of(input), type));
  }

  /** Computes the constant parts. One that fails is left for the rows that reach it. */
  public Expr fold(Expr expr) {
    return expr.rewrite(this::foldNode);
  }

  private Expr condition(Expr input) {
    if (input.type().kind() != Kind.BOOLEAN && input.type().kind() != Kind.VOID) {
      throw mismatch("Expected a condition, but found " + input.type());
    }
    return cast(input, DataType.BOOLEAN, false);
  }

  /** The input and the others in one type: the input's where possible, so that it still prunes. */
  private List<Expr> comparable(Expr input, List<Expr> others) {
    List<Expr> operands = new ArrayList<>();
    operands.add(input);
    for (Expr other : others) {
      operands.add(
          input.type().isDecimal() && other.type().isIntegral() ? toDecimal(other) : other);
    }
    if (input.type().kind() == Kind.CHAR
        && operands.stream()
            .allMatch(
                operand ->
                    operand.type().kind() == Kind.CHAR
                        || (operand.type().isText() && operand instanceof Literal))) {
      return operands.stream().map(operand -> call("rtrim", operand)).toList();
    }
    List<Expr> unified = unify(operands);
    DataType common = unified.get(0).type();
    if (common.kind() == Kind.MAP) {
      throw mismatch("Maps cannot be compared");
    }
    if (common.equals(input.type()) || !TypeRules.widens(input.type(), common)) {
      return unified;
    }
    List<Expr> narrowed = new ArrayList<>(List.of(input));
    for (Expr other : unified.subList(1, unified.size())) {
      Expr candidate = cast(other, input.type(), true);
      if (!(other instanceof Literal) || !cast(candidate, common, true).equals(other)) {
        return unified;
      }
      narrowed.add(candidate);
    }
    return narrowed;
  }

  private Expr foldNode(Expr expr) {
    if (expr instanceof Expr.And || expr instanceof Expr.Or) {
      return foldConnective(expr, expr instanceof Expr.And ? TRUE : FALSE);
    }
    // What is not deterministic may stand for an aggregate, which counts even in a branch not
    // taken.
    if (expr instanceof Expr.Case
        && expr.children().get(0) instanceof Literal
        && expr.isDeterministic()) {
      List<Expr> parts = expr.children();
      if (TRUE.equals(parts.get(0))) {
        return parts.get(1);
      }
      return parts.size() == 3
          ? parts.get(2)
          : foldNode(expr.withChildren(parts.subList(2, parts.size())));
    }
    if (expr instanceof Expr.Column
        || expr instanceof Literal
        || (expr instanceof Expr.Call call && call.function().isConcealed())
        || !expr.children().stream().allMatch(Literal.class::isInstance)
        || !expr.isDeterministic()) {
      return expr;
    }
    try {
      Object value = Evaluators.constant(expr, zone);
      return Literals.mayHaveLostBytes(value) ? expr : new Literal(value, expr.type());
    } catch (ForagerException e) {
      return expr;
    }
  }

  private static Expr foldConnective(Expr expr, Literal neutral) {
    List<Expr> kept = new ArrayList<>();
    for (Expr child : expr.children()) {
      if (child.getClass() == expr.getClass()) {
        kept.addAll(child.children());
      } else if (!(child instanceof Literal literal) || literal.value() == null) {
        kept.add(child);
      } else if (!Objects.equals(literal.value(), neutral.value())) {
        return child;
      }
    }
    if (kept.isEmpty()) {
      return neutral;
    }
    return kept.size() == 1 || kept.stream().allMatch(UNKNOWN::equals)
        ? kept.get(0)
        : expr.withChildren(kept);
  }

  private static ForagerException mismatch(String message) {
    return new ForagerException(ErrorCode.TYPE_MISMATCH, message);
  }
}
