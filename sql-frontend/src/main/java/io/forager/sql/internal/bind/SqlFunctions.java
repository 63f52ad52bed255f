package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.grammar.SqlParser.CreateFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.FunctionParameterContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.SqlFunction;
import io.forager.sql.internal.subquery.Subquery;
import io.forager.sql.internal.syntax.Syntax;
import io.forager.sql.internal.syntax.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Binds a call of a function that CREATE FUNCTION defined, by writing out its body. */
public final class SqlFunctions {
  private SqlFunctions() {}

  /** Checks that a definition can be bound, and gives its result's type. */
  public static DataType check(Compilation compilation, SqlFunction function) {
    Context context = new Context(compilation, null, null, null, (name, table) -> {});
    List<Expr> arguments = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (FunctionParameterContext parameter : function.definition().functionParameter()) {
      if (!names.add(Syntax.lowerName(parameter.word()))) {
        throw Syntax.error(parameter, ErrorCode.AMBIGUOUS_NAME, "Two parameters have this name");
      }
      arguments.add(compilation.columns().create(Types.of(parameter.type())));
    }
    call(context, function, arguments.subList(0, required(function.definition())));
    return call(context, function, arguments).type();
  }

  /** The function that a statement or a stored text means by a name that no built-in one has. */
  static SqlFunction find(Context context, List<String> parts) {
    Compilation compilation = context.compilation();
    TableName name = SessionState.objectName(parts, context.database());
    try {
      return compilation.storedFunction(context.definer(), name);
    } catch (ForagerException e) {
      if (e.code() != ErrorCode.FUNCTION_NOT_FOUND) {
        throw e;
      }
      throw FunctionHelp.notFound(compilation.session(), String.join(".", parts), name.database());
    }
  }

  static Expr call(Context caller, SqlFunction function, List<Expr> arguments) {

    Expr result = expand(caller, function, arguments);
    boolean looksUp =
        Expressions.any(
            result,
            part ->
                part instanceof Expr.Call call
                    && call.function() instanceof Subquery
                    && !call.children().isEmpty());
    return looksUp && function.stored() != null && caller.isAnother(function.stored().definer())
        ? new Expr.Call(new Fence(function.name()), List.of(result), result.type())
        : result;
  }

  /** The body, with the arguments in it. */
  static Expr expand(Context caller, SqlFunction function, List<Expr> arguments) {
    caller.compilation().inputs().uses(Syntax.text(function.definition()));
    Compilation compilation = caller.compilation();
    CreateFunctionContext definition = function.definition();
    String name = function.qualifiedName();
    List<FunctionParameterContext> parameters = definition.functionParameter();
    int required = required(definition);
    if (arguments.size() < required || arguments.size() > parameters.size()) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH,
          "%s takes %s%d arguments, not %d"
              .formatted(
                  name,
                  required < parameters.size() ? required + " to " : "",
                  parameters.size(),
                  arguments.size()));
    }
    if (compilation.openFunctions().contains(name)) {
      throw new ForagerException(ErrorCode.INVALID_OBJECT, "Function " + name + " calls itself");
    }
    compilation.countExpansion();
    if (function.stored() == null) {
      compilation.calledFunctions().add(name);
    }
    compilation.openFunctions().push(name);
    Context context = inside(caller, function);
    // The body is bound on columns, so that an aggregate among the arguments is not taken as its
    // own.
    List<Column> columns = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    Scope scope = new Scope(List.of());
    for (FunctionParameterContext parameter : parameters) {
      Column column = compilation.columns().create(Types.of(parameter.type()));
      Expr value =
          columns.size() < arguments.size()
              ? arguments.get(columns.size())
              : new ExpressionBinder(context, new Scope(List.of()))
                  .scalar(parameter.expression(), "a default");
      values.add(caller.exprs().coerce(value, column.type()));
      columns.add(column);
      scope.add(
          new Scope.Entry(List.of(function.name()), Syntax.name(parameter.word()), column, false));
    }
    ExpressionBinder binder = new ExpressionBinder(context, scope);
    Expr body =
        definition.query() != null
            ? new Subqueries(binder).scalar(definition.query())
            : binder.scalar(definition.expression(), "a function's body");
    compilation.openFunctions().pop();
    if (definition.type() != null) {
      body = binder.cast(body, Types.of(definition.type()), false);
    }
    return caller.exprs().fold(Expressions.substitute(body, Expressions.pair(columns, values)));
  }

  /** A stored function's body is read as a stored view's text is. */
  private static Context inside(Context caller, SqlFunction function) {
    SqlFunction.Stored stored = function.stored();
    Context.View view = null;
    if (stored != null) {
      ViewDefinition text =
          new ViewDefinition(
              stored.database().table(function.name() + "()"),
              "",
              stored.context(),
              List.of(),
              List.of(),
              false);
      view = new Context.View(text, false, stored.definer(), caller.view());
    }
    return new Context(caller.compilation(), view, null, null, caller.tablesRead());
  }

  /** How many parameters there are up to the last that has no default. */
  private static int required(CreateFunctionContext definition) {
    int count = definition.functionParameter().size();
    while (count > 0 && definition.functionParameter(count - 1).expression() != null) {
      count--;
    }
    return count;
  }
}
