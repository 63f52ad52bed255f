package io.forager.scan.internal.function;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scalar function: its names, its help text, and how a call of it is typed and computed. */
public final class Declaration {
  static final int ANY_NUMBER = Integer.MAX_VALUE;

  /** Types a call, for a function whose types a list of overloads cannot state. */
  @FunctionalInterface
  interface Binder {
    /** Returns null if the function takes no arguments of these types. */
    @Nullable Expr bind(Exprs exprs, List<Expr> arguments);
  }

  /** Casts a call's arguments to what the function takes, and gives the type of its result. */
  @FunctionalInterface
  interface Typing {
    DataType apply(Arguments arguments);
  }

  private record Overload(DataType result, List<DataType> parameters, Builtin function) {}

  private final String topic;
  private final List<String> names;
  private final String parameters;
  private final String description;
  private final List<Overload> overloads = new ArrayList<>();
  private List<Object> defaults = List.of();
  private Mode mode = Mode.STRICT;
  private @Nullable Binder binder;
  private boolean takesLambdas;
  private int fewest;
  private int most;

  Declaration(String topic, List<String> names, String parameters, String description) {
    this.topic = topic;
    this.names = names;
    this.parameters = parameters;
    this.description = description;
  }

  /** The section of the reference page. */
  public String topic() {
    return topic;
  }

  public String name() {
    return names.get(0);
  }

  public List<String> names() {
    return names;
  }

  public String usage() {
    return name() + "(" + parameters + ")";
  }

  public String description() {
    return description;
  }

  /** Sets the mode of the overloads that follow. */
  Declaration mode(Mode mode) {
    this.mode = mode;
    return this;
  }

  /** Values for the last parameters of an overload, where a call leaves them out. */
  Declaration defaults(Object... values) {
    defaults = List.of(values);
    return this;
  }

  /**
   * A call takes the first overload that fits it unchanged, else the first that fits with casts.
   */
  Declaration overload(DataType result, List<DataType> parameterTypes, RowFunction function) {
    overloads.add(new Overload(result, parameterTypes, Builtin.of(name(), mode, function)));
    return this;
  }

  /** Sets the binder, which is asked before the overloads. */
  Declaration binder(int fewestArguments, int mostArguments, Binder binder) {
    this.fewest = fewestArguments;
    this.most = mostArguments;
    this.binder = binder;
    return this;
  }

  /** Sets the code for all types that {@code typing} accepts, in the present mode. */
  Declaration generic(int fewestArguments, int mostArguments, Typing typing, RowFunction function) {
    Builtin builtin = Builtin.of(name(), mode, function);
    return binder(
        fewestArguments,
        mostArguments,
        (exprs, given) -> {
          Arguments arguments = new Arguments(this, exprs, given);
          DataType result = typing.apply(arguments);
          return builtin.call(result, arguments.list());
        });
  }

  /** Sets the binder of a function that may take lambdas. */
  Declaration higherOrder(int fewestArguments, int mostArguments, Function<Arguments, Expr> build) {
    takesLambdas = true;
    return built(fewestArguments, mostArguments, build);
  }

  /** Sets a binder that checks its arguments as a {@link Typing} does. */
  Declaration built(int fewestArguments, int mostArguments, Function<Arguments, Expr> build) {
    return binder(
        fewestArguments,
        mostArguments,
        (exprs, given) -> build.apply(new Arguments(this, exprs, given)));
  }

  ForagerException mismatch(List<Expr> arguments) {
    return mismatch(usage(), arguments);
  }

  /** The error of any kind of function that is called with arguments that it does not take. */
  public static ForagerException mismatch(String usage, List<Expr> arguments) {
    String given =
        arguments.stream()
            .map(argument -> Lambda.in(argument) != null ? "a lambda" : argument.type().toString())
            .collect(joining(", "));
    return new ForagerException(ErrorCode.TYPE_MISMATCH, usage + " cannot take (" + given + ")");
  }

  public Expr bind(Exprs exprs, List<Expr> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (Lambda.in(arguments.get(i)) != null && (!takesLambdas || i == 0)) {
        throw mismatch(arguments);
      }
    }
    Expr call = null;
    if (binder != null && arguments.size() >= fewest && arguments.size() <= most) {
      call = binder.bind(exprs, arguments);
    }
    if (call == null) {
      call = bindOverload(exprs, arguments, TypeRules::widens);
    }
    if (call == null) {
      call = bindOverload(exprs, arguments, TypeRules::coerces);
    }
    if (call == null) {
      throw mismatch(arguments);
    }
    return call;
  }

  private @Nullable Expr bindOverload(
      Exprs exprs, List<Expr> arguments, BiPredicate<DataType, DataType> fits) {
    for (Overload overload : overloads) {
      List<DataType> types = overload.parameters;
      int missing = types.size() - arguments.size();
      if (missing < 0
          || missing > defaults.size()
          || !IntStream.range(0, arguments.size())
              .allMatch(i -> fits.test(arguments.get(i).type(), types.get(i)))) {
        continue;
      }
      List<Expr> complete = new ArrayList<>(arguments);
      defaults
          .subList(defaults.size() - missing, defaults.size())
          .forEach(value -> complete.add(exprs.literal(value)));
      for (int i = 0; i < types.size(); i++) {
        complete.set(i, exprs.coerce(complete.get(i), types.get(i)));
      }
      return overload.function.call(overload.result, complete);
    }
    return null;
  }
}
