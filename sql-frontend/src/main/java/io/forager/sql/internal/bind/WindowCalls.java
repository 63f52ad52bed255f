package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.aggregate.Aggregates;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.plan.Frame;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.plan.WindowCall;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Placeholder;
import io.forager.sql.internal.grammar.SqlParser.CallContext;
import io.forager.sql.internal.grammar.SqlParser.FrameBoundContext;
import io.forager.sql.internal.grammar.SqlParser.FrameContext;
import io.forager.sql.internal.grammar.SqlParser.IdentifierContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.SelectionContext;
import io.forager.sql.internal.grammar.SqlParser.SortItemContext;
import io.forager.sql.internal.grammar.SqlParser.WindowContext;
import io.forager.sql.internal.grammar.SqlParser.WindowsContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Binds one call of a function OVER a window. */
final class WindowCalls {
  /**
   * A window function. Its call's arguments are the partition keys, then the order's keys, then the
   * values that {@code call} refers to by position.
   */
  record Function(int partitionKeys, List<SortKey> order, WindowCall call) implements Placeholder {
    @Override
    public String name() {
      return "A window function";
    }
  }

  private static final Map<String, DataType> RANKINGS =
      Map.of(
          "row_number", DataType.INT,
          "rank", DataType.INT,
          "dense_rank", DataType.INT,
          "percent_rank", DataType.DOUBLE,
          "cume_dist", DataType.DOUBLE);
  private static final Set<String> OTHERS = Set.of("ntile", "lag", "lead", "nth_value");

  private final ExpressionBinder binder;
  private final Exprs exprs;
  private final CallContext call;
  private final List<Expr> values = new ArrayList<>();
  private final List<Ordering.Key> order = new ArrayList<>();
  private List<Expr> partition = List.of();
  private @Nullable FrameContext frame;

  WindowCalls(ExpressionBinder binder, CallContext call) {
    this.binder = binder;
    this.exprs = binder.context().exprs();
    this.call = call;
  }

  static boolean needsWindow(String name) {
    return RANKINGS.containsKey(name) || OTHERS.contains(name);
  }

  static boolean occurIn(Expr expression) {
    return Expressions.calls(expression, Function.class);
  }

  static Expr forbid(Expr expression, ParserRuleContext place, String clause) {
    if (occurIn(expression)) {
      throw Syntax.error(
          place, ErrorCode.INVALID_QUERY, "A window function cannot be used in " + clause);
    }
    return expression;
  }

  Expr bind(String name) {
    read(call.window(), new HashSet<>());
    WindowCall bound = function(name);
    Stream.of(partition.stream(), order.stream().map(Ordering.Key::value), values.stream())
        .flatMap(each -> each)
        .forEach(child -> forbid(child, call, "another"));
    if (call.DISTINCT() != null) {
      dropRepeats(bound);
    }
    return over(partition, values, bound);
  }

  private Expr over(List<Expr> partitionKeys, List<Expr> arguments, WindowCall bound) {
    List<Expr> children = new ArrayList<>(partitionKeys);
    List<SortKey> keys = new ArrayList<>();
    for (Ordering.Key key : order) {
      keys.add(new SortKey(children.size(), key.descending(), key.nullsFirst()));
      children.add(key.value());
    }
    int first = children.size();
    children.addAll(arguments);
    Function function = new Function(partitionKeys.size(), keys, bound.mapColumns(i -> first + i));
    return new Expr.Call(function, children, bound.type());
  }

  /** In a frame from the partition's start, the distinct values are those seen the first time. */
  private void dropRepeats(WindowCall bound) {
    if (!Aggregates.isAggregate(bound.function()) || bound.frame().start() != Frame.UNBOUNDED) {
      throw Syntax.unsupported(
          call, "DISTINCT, but in an aggregate over a frame from UNBOUNDED PRECEDING,");
    }
    List<Expr> alike = new ArrayList<>(partition);
    bound.arguments().forEach(position -> alike.add(values.get(position)));
    WindowCall numbering =
        new WindowCall("row_number", List.of(), 0, false, Frame.WHOLE, DataType.INT);
    Expr repeat = over(alike, List.of(), numbering);
    Expr isFirst = exprs.compare(Comparison.EQUAL, repeat, exprs.literal(1));
    for (int position : bound.arguments()) {
      values.set(
          position, onlyWhere(isFirst, values.get(position), position == bound.arguments().get(0)));
    }
    if (bound.frame().end() instanceof Frame.RowOffset && !order.isEmpty()) {
      // Of rows that the order does not tell apart, the first must be the first here too.
      order.add(new Ordering.Key(repeat, false, true, order.get(0).place()));
    } else if (bound.frame().end() instanceof Frame.RowOffset) {
      throw Syntax.unsupported(call, "DISTINCT over ROWS in no order");
    }
  }

  /** An aggregate skips the rows whose arguments are NULL. Its constant settings stay. */
  private Expr onlyWhere(Expr condition, Expr argument, boolean isFirst) {
    return argument instanceof Expr.Literal && !isFirst
        ? argument
        : exprs.caseWhen(List.of(condition), List.of(argument), null);
  }

  private void read(WindowContext window, Set<String> named) {
    if (window.identifier() != null) {
      read(named(window.identifier(), named), named);
    }
    if (window.expressions() != null) {
      partition = binder.bindAll(window.expressions().expression());
    }
    if (window.sortItems() != null) {
      order.clear();
      for (SortItemContext item : window.sortItems().sortItem()) {
        order.add(Ordering.Key.of(binder.bind(Ordering.expression(item)), item));
      }
    }
    frame = window.frame() != null ? window.frame() : frame;
  }

  /** A window that a WINDOW clause around the call defines. */
  private WindowContext named(IdentifierContext name, Set<String> named) {
    String wanted = Syntax.lowerName(name);
    boolean isNew = named.add(wanted);
    for (ParserRuleContext above = call; isNew && above != null; above = above.getParent()) {
      WindowsContext clause = windowClause(above);
      for (int i = 0; clause != null && i < clause.window().size(); i++) {
        if (Syntax.lowerName(clause.identifier(i)).equals(wanted)) {
          return clause.window(i);
        }
      }
    }
    throw Syntax.error(name, ErrorCode.INVALID_QUERY, "Window " + wanted + " is not defined");
  }

  private static @Nullable WindowsContext windowClause(ParserRuleContext tree) {
    if (tree instanceof QueryContext query) {
      SelectionContext first = query.queryTerm(0).selection();
      WindowsContext last = query.ordering().windows();
      return last != null || first == null ? last : first.windows();
    }
    return tree instanceof SelectionContext selection ? selection.windows() : null;
  }

  private WindowCall function(String name) {
    String picker =
        switch (name) {
          case "first", "first_value", "any_value" -> "first_value";
          case "last", "last_value" -> "last_value";
          default -> needsWindow(name) ? name : null;
        };
    if (picker == null) {
      return aggregate(name);
    }
    if (call.filter != null || call.sortItems() != null) {
      throw Syntax.unsupported(call, "FILTER or WITHIN GROUP on " + name);
    }

    List<Expr> arguments = new Calls(binder).arguments(call.argument());
    boolean skipNulls = call.nullTreatment().stream().anyMatch(nulls -> nulls.IGNORE() != null);
    DataType ranking = RANKINGS.get(name);
    if (ranking != null) {
      // Hive lets rank name the order's keys again.
      checkCount(name, arguments, 0, name.endsWith("rank") ? order.size() : 0);
      return new WindowCall(name, List.of(), 0, false, Frame.WHOLE, ranking);
    }
    if (name.equals("ntile")) {
      checkCount(name, arguments, 1, 1);
      return new WindowCall(
          name, List.of(), positive(arguments.get(0)), false, Frame.WHOLE, DataType.INT);
    }
    if (name.equals("lag") || name.equals("lead")) {
      checkCount(name, arguments, 1, 3);
      long offset = arguments.size() > 1 ? integer(arguments.get(1)) : 1;
      DataType type = arguments.get(0).type();
      Expr otherwise = arguments.size() > 2 ? arguments.get(2) : exprs.literal(null);
      List<Integer> columns = add(List.of(arguments.get(0), exprs.coerce(otherwise, type)));
      return new WindowCall(
          "lead", columns, name.equals("lag") ? -offset : offset, skipNulls, Frame.WHOLE, type);
    }
    boolean nth = name.equals("nth_value");
    checkCount(name, arguments, nth ? 2 : 1, 2);
    if (!nth && arguments.size() == 2) {
      skipNulls |= ExpressionBinder.requireConstant(call, arguments.get(1)).equals(Exprs.TRUE);
    }
    long position = nth ? positive(arguments.get(1)) : picker.equals("first_value") ? 1 : -1;
    List<Integer> columns = add(arguments.subList(0, 1));
    return new WindowCall(
        "nth_value", columns, position, skipNulls, frame(), arguments.get(0).type());
  }

  private WindowCall aggregate(String name) {
    if (!Aggregates.isAggregate(name)) {
      throw new ForagerException(
          ErrorCode.FUNCTION_NOT_FOUND, name + " is no aggregate or window function");
    }
    Expr.Call typed = AggregateCalls.typed(binder, name, call);
    List<Expr> arguments = new ArrayList<>(typed.children());
    if (call.filter != null) {
      Expr filter = arguments.remove(arguments.size() - 1);
      if (arguments.isEmpty()) {
        arguments.add(Exprs.TRUE);
      }
      for (int i = 0; i < arguments.size(); i++) {
        arguments.set(i, onlyWhere(filter, arguments.get(i), i == 0));
      }
    }
    return new WindowCall(typed.function().name(), add(arguments), 0, false, frame(), typed.type());
  }

  private Frame frame() {
    if (frame == null) {
      return order.isEmpty() ? Frame.WHOLE : new Frame(Frame.UNBOUNDED, Frame.PEERS);
    }
    FrameBoundContext start = frame.frameBound(0);
    FrameBoundContext end = frame.frameBound(1);
    if ((start.UNBOUNDED() != null && start.FOLLOWING() != null)
        || (end != null && end.UNBOUNDED() != null && end.PRECEDING() != null)) {
      throw Syntax.error(frame, ErrorCode.INVALID_QUERY, "This frame ends before it starts");
    }
    boolean rows = frame.ROWS() != null;
    Frame bound = new Frame(edge(start, rows), edge(end, rows));
    // The order's key and the values that bound it must be of one type.
    List<Integer> limits = bound.columns();
    if (!limits.isEmpty()) {
      List<Expr> all = new ArrayList<>(List.of(order.get(0).value()));
      limits.forEach(position -> all.add(values.get(position)));
      DataType type = exprs.commonType(all.stream().map(Expr::type).toList());
      order.set(0, order.get(0).map(key -> exprs.cast(key, type, false)));
      limits.forEach(at -> values.set(at, exprs.cast(values.get(at), type, false)));
    }
    return bound;
  }

  private Frame.Edge edge(@Nullable FrameBoundContext bound, boolean rows) {
    if (bound == null || bound.CURRENT() != null) {
      return rows ? new Frame.RowOffset(0) : Frame.PEERS;
    }
    if (bound.UNBOUNDED() != null) {
      return Frame.UNBOUNDED;
    }
    boolean preceding = bound.PRECEDING() != null;
    if (rows) {
      long count = integer(binder.bind(bound.value()));
      return new Frame.RowOffset(preceding ? -count : count);
    }
    if (order.size() != 1) {
      throw Syntax.error(
          bound, ErrorCode.INVALID_QUERY, "A RANGE with a distance needs one key in ORDER BY");
    }
    Expr key = order.get(0).value();
    String operator = preceding != order.get(0).descending() ? "-" : "+";
    Expr distance = Operators.bind(binder, bound.value());
    if (key.type().isText()) {
      throw Syntax.error(bound, ErrorCode.TYPE_MISMATCH, "Strings have no distance for RANGE");
    }
    Expr wide = key.type().isIntegral() ? exprs.cast(key, DataType.BIGINT, false) : key;
    Expr step = ExpressionBinder.requireConstant(bound, distance);
    // As a DOUBLE, 0 + 1.1 would fall short of the FLOAT 1.1.
    boolean single = key.type().equals(DataType.FLOAT);
    Expr limit =
        exprs.call(operator, wide, single ? exprs.cast(step, DataType.FLOAT, false) : step);
    return new Frame.KeyValue(add(List.of(limit)).get(0));
  }

  private List<Integer> add(List<Expr> more) {
    values.addAll(more);
    return IntStream.range(values.size() - more.size(), values.size()).boxed().toList();
  }

  private long positive(Expr value) {
    long number = integer(value);
    if (number < 1) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "Expected 1 or more, not " + number);
    }
    return number;
  }

  private long integer(Expr value) {
    if (value.type().isIntegral()
        && exprs.cast(value, DataType.INT, false) instanceof Expr.Literal literal
        && literal.value() instanceof Integer number) {
      return number;
    }
    throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "Expected a constant INT");
  }

  private static void checkCount(String name, List<Expr> arguments, int fewest, int most) {
    if (arguments.size() < fewest || arguments.size() > most) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH, name + " cannot take " + arguments.size() + " arguments");
    }
  }
}
