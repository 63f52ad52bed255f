package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.plan.Plan;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.subquery.NodeBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A function that gives rows, such as {@code explode}.
 *
 * @param outputs its columns, which exist once {@link #addTo} has run
 * @param step adds the step, given the arguments
 */
record Generator(
    List<Expr> arguments, List<Scope.Entry> outputs, BiConsumer<NodeBuilder, List<Expr>> step) {
  private static final Pattern UNNESTING =
      Pattern.compile("(explode|posexplode|inline)(_outer)?|unnest");
  private static final Set<String> OTHERS = Set.of("stack", "json_tuple", "parse_url_tuple");

  static boolean isGenerator(String name) {
    return OTHERS.contains(name) || UNNESTING.matcher(name).matches();
  }

  /** With {@code outer}, a row for which it gives nothing is kept, with NULLs. */
  static Generator of(Context context, String name, List<Expr> arguments, boolean outer) {
    if (!isGenerator(name)) {
      throw new ForagerException(
          ErrorCode.FUNCTION_NOT_FOUND, name + " is no function that gives rows");
    }
    if (OTHERS.contains(name) ? arguments.size() < 2 : arguments.size() != 1) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH, name + " cannot take " + arguments.size() + " arguments");
    }
    return switch (name) {
      case "stack" -> stack(context, arguments);
      case "json_tuple", "parse_url_tuple" -> tuple(context.exprs(), name, arguments);
      default -> unnest(context, name, arguments.get(0), outer || name.endsWith("_outer"));
    };
  }

  Generator map(UnaryOperator<Expr> rewrite) {
    return new Generator(arguments.stream().map(rewrite).toList(), outputs, step);
  }

  /** The outputs under these names or, given none, their own. */
  List<Scope.Entry> named(List<String> names) {
    if (!names.isEmpty() && names.size() != outputs.size()) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          names.size() + " names are given for " + outputs.size() + " columns");
    }
    return names.isEmpty()
        ? outputs
        : IntStream.range(0, names.size())
            .mapToObj(i -> Scope.Entry.of(names.get(i), outputs.get(i).value()))
            .toList();
  }

  void addTo(NodeBuilder rows) {
    step.accept(rows, arguments);
  }

  private static Generator unnest(Context context, String name, Expr source, boolean outer) {
    DataType type = source.type();
    boolean inline = name.startsWith("inline");
    boolean map = type.kind() == DataType.Kind.MAP && !inline;
    if (!map
        && (type.kind() != DataType.Kind.ARRAY
            || (inline && type.child(0).kind() != DataType.Kind.STRUCT))) {
      throw new ForagerException(ErrorCode.TYPE_MISMATCH, name + " cannot take " + type);
    }
    Column position = context.columns().create("pos", DataType.INT);
    Column element = context.columns().create("col", Plan.Unnest.elementType(type));
    List<Scope.Entry> outputs = new ArrayList<>();
    if (name.startsWith("pos")) {
      outputs.add(Scope.Entry.of("pos", position));
    }
    if (map || inline) {
      for (Field field : element.type().fields()) {
        outputs.add(Scope.Entry.of(field.name(), context.exprs().field(element, field.name())));
      }
    } else {
      outputs.add(Scope.Entry.of("col", element));
    }
    return new Generator(
        List.of(source),
        outputs,
        (rows, arguments) -> {
          Column column = rows.column(arguments.get(0));
          rows.add(input -> new Node.Unnest(input, column, outer, position, element));
        });
  }

  private static Generator stack(Context context, List<Expr> arguments) {
    List<Expr> cells = arguments.subList(1, arguments.size());
    if (!(arguments.get(0) instanceof Expr.Literal literal
        && literal.value() instanceof Integer height
        && height > 0
        && height <= Short.MAX_VALUE)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "stack starts with its number of rows, from 1 to 32767");
    }
    int width = (cells.size() + height - 1) / height;
    List<Expr> padded = new ArrayList<>(cells);
    padded.addAll(
        Collections.nCopies(width * height - cells.size(), context.exprs().literal(null)));
    return stacked(context, IntStream.range(0, width).mapToObj(i -> "col" + i).toList(), padded);
  }

  /** A row for each run of as many cells as there are names. */
  static Generator stacked(Context context, List<String> names, List<Expr> cells) {
    int width = names.size();
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      List<DataType> types =
          IntStream.iterate(columns.size(), i -> i < cells.size(), i -> i + width)
              .mapToObj(i -> cells.get(i).type())
              .toList();
      columns.add(context.columns().create(name, context.exprs().commonType(types)));
    }
    return new Generator(
        IntStream.range(0, cells.size())
            .mapToObj(i -> context.exprs().cast(cells.get(i), columns.get(i % width).type(), false))
            .toList(),
        IntStream.range(0, width)
            .mapToObj(i -> Scope.Entry.of(names.get(i), columns.get(i)))
            .toList(),
        (rows, arguments) -> {
          List<Expr> values =
              arguments.stream().map(a -> a instanceof Expr.Literal ? a : rows.column(a)).toList();
          List<List<Expr>> table =
              IntStream.range(0, values.size() / width)
                  .mapToObj(row -> values.subList(row * width, (row + 1) * width))
                  .toList();
          rows.add(input -> new Node.Expand(input, columns, table));
        });
  }

  /** These give one row, so they need no step. */
  private static Generator tuple(Exprs exprs, String name, List<Expr> arguments) {
    List<Scope.Entry> outputs = new ArrayList<>();
    Expr source = arguments.get(0);
    for (Expr key : arguments.subList(1, arguments.size())) {
      Expr value;
      if (name.equals("json_tuple")) {
        value = exprs.call("json_field", source, key);
      } else if (key instanceof Expr.Literal literal
          && literal.value() instanceof String part
          && part.startsWith("QUERY:")) {
        Expr parameter = exprs.literal(part.substring("QUERY:".length()));
        value = exprs.call("try_parse_url", source, exprs.literal("QUERY"), parameter);
      } else {
        value = exprs.call("try_parse_url", source, key);
      }
      outputs.add(Scope.Entry.of("c" + outputs.size(), value));
    }
    return new Generator(List.of(), outputs, (rows, none) -> {});
  }
}
