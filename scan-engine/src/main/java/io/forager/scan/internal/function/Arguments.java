package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.DOUBLE;
import static io.forager.catalog.DataType.STRING;
import static io.forager.catalog.DataType.VOID;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.TypeRules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a call while it is being typed. A method fails if an argument does not fit. */
final class Arguments {
  private final Declaration function;
  private final Exprs exprs;
  private final List<Expr> given;
  private final List<Expr> list;

  Arguments(Declaration function, Exprs exprs, List<Expr> given) {
    this.function = function;
    this.exprs = exprs;
    this.given = given;
    list = new ArrayList<>(given);
  }

  Exprs exprs() {
    return exprs;
  }

  List<Expr> list() {
    return list;
  }

  /** All the arguments but one that only gave a type. */
  List<Expr> without(int argument) {
    List<Expr> others = new ArrayList<>(list);
    others.remove(argument);
    return others;
  }

  int count() {
    return list.size();
  }

  Expr get(int argument) {
    return list.get(argument);
  }

  /** The body of a lambda that takes at least {@code fewest} of these parameters. */
  Expr invoke(int argument, int fewest, Expr... parameters) {
    Lambda lambda = Lambda.in(get(argument));
    if (lambda == null
        || lambda.parameterCount() < fewest
        || lambda.parameterCount() > parameters.length) {
      throw function.mismatch(given);
    }
    return lambda.body().apply(List.of(parameters).subList(0, lambda.parameterCount()));
  }

  DataType type(int argument) {
    return list.get(argument).type();
  }

  void require(boolean fits) {
    if (!fits) {
      throw function.mismatch(given);
    }
  }

  /** Gives a parameter that the call leaves out its default. */
  void optional(int argument, @Nullable Object value) {
    if (argument == count()) {
      list.add(exprs.literal(value));
    }
  }

  /** Casts an argument implicitly, and returns {@code type}. */
  DataType coerce(int argument, DataType type) {
    require(TypeRules.coerces(type(argument), type));
    list.set(argument, exprs.coerce(list.get(argument), type));
    return type;
  }

  /** Casts the arguments from {@code first} on. */
  DataType coerceFrom(int first, DataType type) {
    for (int i = first; i < count(); i++) {
      coerce(i, type);
    }
    return type;
  }

  /** Casts every {@code step}th argument from {@code first} on to their common type. */
  DataType unify(int first, int step) {
    List<DataType> types = new ArrayList<>();
    for (int i = first; i < count(); i += step) {
      types.add(type(i));
    }
    DataType common = exprs.commonType(types);
    for (int i = first; i < count(); i += step) {
      coerce(i, common);
    }
    return common;
  }

  /** The type of an argument that is a number, or becomes a DOUBLE. */
  DataType number(int argument) {
    return type(argument).isNumeric() ? type(argument) : coerce(argument, DOUBLE);
  }

  /** The type of an argument that is an array, or a bare NULL. */
  DataType array(int argument) {
    return type(argument).kind() == Kind.ARRAY
        ? type(argument)
        : ofNull(argument, DataType.array(VOID));
  }

  /** The type of an argument that is a map, or a bare NULL. */
  DataType map(int argument) {
    return type(argument).kind() == Kind.MAP
        ? type(argument)
        : ofNull(argument, DataType.map(VOID, VOID));
  }

  /** Casts an array's elements, or a map's keys, and a value to one type. Returns the former's. */
  DataType withMember(int collection, int value) {
    boolean isMap = type(collection).kind() == Kind.MAP;
    DataType type = isMap ? type(collection) : array(collection);
    DataType member = commonMember(type.child(0), type(value));
    coerce(value, member);
    return coerce(collection, isMap ? DataType.map(member, type.child(1)) : DataType.array(member));
  }

  /** The common type of two kinds of members, which must both be text if one is. */
  DataType commonMember(DataType first, DataType second) {
    require(first.isText() == second.isText() || first.equals(VOID) || second.equals(VOID));
    return exprs.commonType(List.of(first, second));
  }

  /** Returns {@code type}, if its values can be compared. */
  DataType ordered(DataType type) {
    require(type.kind() != Kind.MAP);
    type.fields().forEach(field -> ordered(field.type()));
    return type;
  }

  /** The value of an argument that must be a constant, after a cast. */
  @Nullable Object constant(int argument, DataType type) {
    coerce(argument, type);
    if (!(list.get(argument) instanceof Expr.Literal literal)) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH,
          "Argument " + (argument + 1) + " of " + function.usage() + " must be a constant " + type);
    }
    return literal.value();
  }

  /** The value of an argument that must be a constant string, and not NULL. */
  String constantText(int argument) {
    require(type(argument).isText());
    Object value = constant(argument, STRING);
    require(value != null);
    return String.valueOf(value);
  }

  private DataType ofNull(int argument, DataType type) {
    require(type(argument).equals(VOID));
    return coerce(argument, type);
  }
}
