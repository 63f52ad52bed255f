package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.aggregate.Aggregates;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.Functions;
import io.forager.scan.internal.function.SuppliedFunction;
import io.forager.scan.internal.table.FileNames;
import io.forager.sql.internal.Version;
import io.forager.sql.internal.algebra.Placeholder;
import io.forager.sql.internal.grammar.SqlParser.ArgumentContext;
import io.forager.sql.internal.grammar.SqlParser.CallContext;
import io.forager.sql.internal.grammar.SqlParser.ExtractContext;
import io.forager.sql.internal.grammar.SqlParser.NameContext;
import io.forager.sql.internal.grammar.SqlParser.OverlayContext;
import io.forager.sql.internal.grammar.SqlParser.PositionContext;
import io.forager.sql.internal.grammar.SqlParser.PrimaryContext;
import io.forager.sql.internal.grammar.SqlParser.StoredCallContext;
import io.forager.sql.internal.grammar.SqlParser.SubstringContext;
import io.forager.sql.internal.grammar.SqlParser.TrimContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SqlFunction;
import io.forager.sql.internal.subquery.Draw;
import io.forager.sql.internal.syntax.Syntax;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Binds calls of functions, and the forms that SQL spells with keywords. */
final class Calls {
  private static final Set<String> CASTS =
      Set.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal",
          "string",
          "binary",
          "date",
          "timestamp");

  /** Functions that, given three arguments, take a unit of time as a bare word. */
  private static final Map<String, String> WITH_UNIT =
      Map.of(
          "timestampadd", "timestampadd",
          "dateadd", "timestampadd",
          "date_add", "timestampadd",
          "timestampdiff", "timestampdiff",
          "datediff", "timestampdiff",
          "date_diff", "timestampdiff",
          "timediff", "timestampdiff");

  private static final Set<String> BARE =
      Set.of("current_user", "session_user", "current_date", "current_timestamp");

  private final ExpressionBinder binder;
  private final Context context;
  private final Exprs exprs;

  Calls(ExpressionBinder binder) {
    this.binder = binder;
    this.context = binder.context();
    this.exprs = context.exprs();
  }

  Expr bind(PrimaryContext primary) {
    if (primary instanceof ExtractContext extract) {
      Expr unit = exprs.literal(Syntax.name(extract.word()));
      return exprs.call("date_part", List.of(unit, binder.bind(extract.value())));
    }
    if (primary instanceof SubstringContext substring) {
      return exprs.call("substring", binder.bindAll(substring.value()));
    }
    if (primary instanceof PositionContext position) {
      return exprs.call("locate", binder.bindAll(position.value()));
    }
    if (primary instanceof OverlayContext overlay) {
      return exprs.call("overlay", binder.bindAll(overlay.value()));
    }
    if (primary instanceof TrimContext trim) {
      List<Expr> arguments = binder.bindAll(trim.value());
      return exprs.call(
          trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "trim", arguments);
    }
    if (primary instanceof StoredCallContext call) {
      List<String> name = new ArrayList<>(Syntax.names(call.word()));
      name.add(0, Syntax.name(call.identifier()));
      return SqlFunctions.call(
          context,
          SqlFunctions.find(context, name),
          call.expressions() == null ? List.of() : binder.bindAll(call.expressions().expression()));
    }
    CallContext call = (CallContext) primary;
    String name = Syntax.lowerName(call.identifier());
    if (call.window() != null) {
      return new WindowCalls(binder.with(binder.scope().columnsFirst()), call).bind(name);
    }
    if (TimeWindows.isCall(call)) {
      Expr span = binder.find(List.of(name));
      if (span == null) {
        throw new ForagerException(ErrorCode.INVALID_QUERY, "window belongs in SELECT or GROUP BY");
      }
      return span;
    }
    if (WindowCalls.needsWindow(name)) {
      throw new ForagerException(ErrorCode.INVALID_QUERY, name + " needs OVER and a window");
    }
    if (Generator.isGenerator(name)) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          name + " gives rows, so it stands alone in SELECT or in LATERAL VIEW");
    }
    if (Aggregates.isAggregate(name)) {
      return AggregateCalls.bind(binder, name, call);
    }
    if (call.DISTINCT() != null
        || call.filter != null
        || call.sortItems() != null
        || !call.nullTreatment().isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          name + " is no aggregate, so it takes no DISTINCT, FILTER, WITHIN GROUP or NULLS clause");
    }
    return scalar(name, call.argument());
  }

  /** The value of a function that may be called by its name alone, or null. */
  @Nullable Expr withoutParentheses(String name) {
    if (name.equals(FileNames.COLUMN)) {
      return InputFiles.column(binder.scope());
    }
    if (name.equals("grouping__id")) {
      return scalar("grouping_id", List.of());
    }
    return BARE.contains(name) ? ofSession(name) : null;
  }

  /** A struct whose fields are named after the arguments. */
  Expr struct(List<? extends ParserRuleContext> arguments) {
    List<Scope.Entry> fields = new ArrayList<>();
    for (ParserRuleContext argument : arguments) {
      fields.addAll(named(argument, "col" + (fields.size() + 1)));
    }
    return struct(exprs, fields);
  }

  static Expr struct(Exprs exprs, List<Scope.Entry> fields) {
    List<Expr> namesAndValues = new ArrayList<>();
    for (Scope.Entry field : fields) {
      namesAndValues.add(exprs.literal(field.name()));
      namesAndValues.add(field.value());
    }
    return exprs.call("named_struct", namesAndValues);
  }

  List<Expr> arguments(List<ArgumentContext> arguments) {
    List<Expr> values = new ArrayList<>();
    for (ArgumentContext argument : arguments) {
      if (argument.word() != null) {
        throw Syntax.error(
            argument.word(), ErrorCode.SYNTAX_ERROR, "Only the arguments of struct take AS");
      }
      named(argument, "").forEach(value -> values.add(value.value()));
    }
    return values;
  }

  private List<Scope.Entry> named(ParserRuleContext tree, String otherwise) {
    String name = Shapes.impliedName(tree);
    if (tree instanceof ArgumentContext argument) {
      if (argument.lambda() != null) {
        throw Syntax.error(argument, ErrorCode.INVALID_QUERY, "A lambda cannot be used here");
      }
      if (argument.star() != null) {
        return Stars.expand(binder, argument.star());
      }
      if (argument.word() != null) {
        return List.of(
            Scope.Entry.of(Syntax.name(argument.word()), binder.bind(argument.expression())));
      }
    }
    return List.of(Scope.Entry.of(name == null ? otherwise : name, binder.bind(tree)));
  }

  private Expr scalar(String name, List<ArgumentContext> trees) {
    if (name.equals("struct")) {
      return struct(trees);
    }
    if (name.equals("input_file_name") && trees.isEmpty()) {
      return InputFiles.column(binder.scope());
    }
    if (name.equals("grouping_id") || (name.equals("grouping") && !trees.isEmpty())) {
      return new Expr.Call(
          new Grouping.Function(name),
          new Calls(binder.with(binder.scope().columnsFirst())).arguments(trees),
          name.equals("grouping") && trees.size() == 1 ? DataType.TINYINT : DataType.BIGINT);
    }
    NameContext unit = trees.size() == 3 ? Shapes.sole(trees.get(0), NameContext.class) : null;
    if (unit != null && WITH_UNIT.containsKey(name)) {
      List<Expr> arguments = arguments(trees.subList(1, 3));
      arguments.add(0, exprs.literal(Syntax.name(unit).toUpperCase(Locale.ROOT)));
      return exprs.call(WITH_UNIT.get(name), arguments);
    }
    List<Expr> arguments = SpecialArguments.bind(binder, name, trees);
    SqlFunction defined =
        context.inStoredView() ? null : context.compilation().session().functions().get(name);
    if (defined != null) {
      return SqlFunctions.call(context, defined, arguments);
    }
    SuppliedFunction supplied =
        context.inStoredView() ? null : context.compilation().session().javaFunctions().get(name);
    if (supplied != null) {
      context.compilation().calledFunctions().add(name);
      return supplied.call(exprs, arguments);
    }
    Expr known = arguments.isEmpty() ? ofSession(name) : null;
    if (known != null) {
      return known;
    }
    if (arguments.size() == 1 && name.equals("is_account_group_member")) {
      List<Expr> groups =
          context.compilation().identity().groups().stream()
              .sorted()
              .<Expr>map(exprs::literal)
              .toList();
      return groups.isEmpty() ? Exprs.FALSE : exprs.in(exprs.call("lower", arguments), groups);
    }
    if (SecretCall.isNamed(name)) {
      return SecretCall.bind(context, name, arguments);
    }
    if (arguments.size() == 1 && CASTS.contains(name)) {
      return binder.cast(arguments.get(0), DataType.parse(name), false);
    }
    if (Functions.find(name).isEmpty()) {
      return SqlFunctions.call(context, SqlFunctions.find(context, List.of(name)), arguments);
    }
    Expr result = binder.call(name, arguments);
    if (result instanceof Expr.Call call && isDraw(call)) {
      context.compilation().inputs().varies();
      return new Expr.Call(new Draw(call.function()), call.children(), call.type());
    }
    return result;
  }

  private static boolean isDraw(Expr.Call call) {
    return !call.function().isDeterministic()
        && !(call.function() instanceof Placeholder || call.function() instanceof Draw)
        && call.type().kind() != DataType.Kind.VOID
        && call.children().stream().allMatch(Expr.Literal.class::isInstance);
  }

  private @Nullable Expr ofSession(String name) {
    Compilation compilation = context.compilation();
    ZoneId zone = compilation.session().variables().zone();
    Object value =
        switch (name) {
          case "current_date", "curdate" -> compilation.now().toLocalDate();
          case "current_timestamp", "now", "localtimestamp" -> compilation.now();
          case "unix_timestamp" -> compilation.now().atZone(zone).toEpochSecond();
          case "current_user", "session_user", "user" -> compilation.identity().name();
          case "version" -> Version.TEXT;
          case "current_timezone" -> zone.getId();
          case "current_database", "current_schema" -> compilation.session().database().name();
          case "current_catalog" -> compilation.session().database().catalog();
          default -> null;
        };
    return value == null ? null : exprs.literal(value);
  }
}
