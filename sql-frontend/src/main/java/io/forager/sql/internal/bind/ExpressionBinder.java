package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.TimeConversions;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.CaseWhenContext;
import io.forager.sql.internal.grammar.SqlParser.CastContext;
import io.forager.sql.internal.grammar.SqlParser.ConjunctionContext;
import io.forager.sql.internal.grammar.SqlParser.ConstantContext;
import io.forager.sql.internal.grammar.SqlParser.ExistsContext;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.IntervalContext;
import io.forager.sql.internal.grammar.SqlParser.NamedParameterContext;
import io.forager.sql.internal.grammar.SqlParser.NegationContext;
import io.forager.sql.internal.grammar.SqlParser.OperandContext;
import io.forager.sql.internal.grammar.SqlParser.ParameterContext;
import io.forager.sql.internal.grammar.SqlParser.ParenthesizedContext;
import io.forager.sql.internal.grammar.SqlParser.PrimaryContext;
import io.forager.sql.internal.grammar.SqlParser.QuantifiedContext;
import io.forager.sql.internal.grammar.SqlParser.SubqueryContext;
import io.forager.sql.internal.grammar.SqlParser.SuffixContext;
import io.forager.sql.internal.grammar.SqlParser.TextContext;
import io.forager.sql.internal.grammar.SqlParser.TypeContext;
import io.forager.sql.internal.grammar.SqlParser.TypedLiteralContext;
import io.forager.sql.internal.grammar.SqlParser.ValueContext;
import io.forager.sql.internal.syntax.Syntax;
import io.forager.sql.internal.syntax.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Binds expressions in one scope. Aggregates and subqueries in them become placeholders. */
final class ExpressionBinder {
  private static final int MAX_ADDED_PARTS = 100_000;

  private final Context context;
  private final Scope scope;
  private final Exprs exprs;

  ExpressionBinder(Context context, Scope scope) {
    this.context = context;
    this.scope = scope;
    this.exprs = context.exprs();
  }

  Context context() {
    return context;
  }

  Scope scope() {
    return scope;
  }

  ExpressionBinder with(Scope other) {
    return new ExpressionBinder(context, other);
  }

  /** Binds an expression, or any part of one down to a value. */
  Expr bind(ParserRuleContext tree) {
    Expr value = Syntax.at(tree.start, () -> value(tree));
    checkSize(value, tree);
    return context.rules().forgive(value);
  }

  /**
   * An alias, or an operand that nullif or BETWEEN repeats, could double the work at each level.
   */
  private static void checkSize(Expr value, ParserRuleContext tree) {
    if (Expressions.size(value) > MAX_ADDED_PARTS + 4L * tree.getSourceInterval().length()) {
      throw Syntax.error(
          tree,
          ErrorCode.LIMIT_EXCEEDED,
          "Written out, this has more than " + MAX_ADDED_PARTS + " parts");
    }
  }

  List<Expr> bindAll(List<? extends ParserRuleContext> trees) {
    List<Expr> bound = new ArrayList<>(trees.size());
    for (ParserRuleContext tree : trees) {
      bound.add(bind(tree));
    }
    return bound;
  }

  Expr condition(ParserRuleContext tree) {
    List<Expr> condition = List.of(bind(tree));
    return Syntax.at(tree.start, () -> exprs.and(condition));
  }

  /** Binds an expression of a clause that sees one row at a time. */
  Expr scalar(ParserRuleContext tree, String clause) {
    return Aggregation.forbid(bind(tree), tree, clause);
  }

  static Expr.Literal requireConstant(ParserRuleContext place, Expr value) {
    if (value instanceof Expr.Literal literal) {
      return literal;
    }
    throw Syntax.error(place, ErrorCode.INVALID_QUERY, "Expected a constant");
  }

  Expr call(String function, List<Expr> arguments) {
    return context.rules().call(function, arguments);
  }

  Expr cast(Expr value, DataType type, boolean lenient) {
    Expr cast = context.rules().cast(namedTime(value, type), type, lenient);
    return cast instanceof Expr.Literal literal ? new Expr.Literal(literal.value(), type) : cast;
  }

  Expr operand(OperandContext operand) {
    return Syntax.at(operand.start, () -> signed(operand));
  }

  /** The value of a dotted name, or null if it means nothing here. */
  @Nullable Expr find(List<String> typed) {
    List<String> parts = typed.stream().map(Syntax::lower).toList();
    Scope.Match match = scope.find(parts);
    if (match == null && context.outer() != null) {
      match = context.outer().find(parts);
    }
    if (match == null) {
      return null;
    }
    Expr value = match.value();
    for (String field : typed.subList(match.length(), typed.size())) {
      value = field(value, field);
    }
    return value;
  }

  private Expr value(ParserRuleContext tree) {
    ValueContext value = Shapes.sole(tree, ValueContext.class);
    if (value != null) {
      return Operators.bind(this, value);
    }
    if (tree.getChildCount() == 1) {
      return value((ParserRuleContext) tree.getChild(0));
    }
    if (tree instanceof ExpressionContext or) {
      return exprs.or(bindAll(or.conjunction()));
    }
    if (tree instanceof ConjunctionContext and) {
      return exprs.and(bindAll(and.negation()));
    }
    NegationContext negation = (NegationContext) tree;
    Expr result =
        negation.predicate() == null
            ? condition(negation.value())
            : Syntax.at(
                negation.predicate().start,
                () -> new Predicates(this).bind(negation.value(), negation.predicate()));
    return negation.nots.size() % 2 == 1 ? exprs.not(result) : result;
  }

  private Expr signed(OperandContext operand) {
    int signs = operand.signs.size();
    Expr value;
    // -2147483648 is an INT, though 2147483648 is not.
    if (signs > 0
        && operand.signs.get(signs - 1).getText().equals("-")
        && operand.unit() == null
        && Literals.isNumber(operand.primary())) {
      signs--;
      value = exprs.literal(Literals.value((ConstantContext) operand.primary(), true));
      value = suffixed(value, operand.suffix());
    } else {
      value = unsigned(operand);
      value = operand.unit() == null ? value : Intervals.of(exprs, value, operand.unit());
    }
    for (int i = signs - 1; i >= 0; i--) {
      String sign = operand.signs.get(i).getText();
      value =
          call(
              sign.equals("-") ? "negative" : sign.equals("+") ? "positive" : sign, List.of(value));
    }
    return value;
  }

  private Expr unsigned(OperandContext operand) {
    List<SuffixContext> suffixes = operand.suffix();
    List<String> name = Shapes.dottedName(operand);
    if (name.isEmpty()) {
      return suffixed(primary(operand.primary()), suffixes);
    }
    Expr value = find(name);
    if (value == null && name.size() == 1) {
      value = new Calls(this).withoutParentheses(Syntax.lower(name.get(0)));
    }
    if (value == null) {
      throw scope.notFound(name);
    }
    return suffixed(value, suffixes.subList(name.size() - 1, suffixes.size()));
  }

  private Expr suffixed(Expr start, List<SuffixContext> suffixes) {
    Expr value = start;
    for (SuffixContext suffix : suffixes) {
      if (suffix.word() != null) {
        value = field(value, Syntax.name(suffix.word()));
      } else if (suffix.type() != null) {
        value = cast(value, suffix.type(), false);
      } else {
        value = element(value, bind(suffix.expression()));
      }
    }
    return value;
  }

  private Expr field(Expr value, String name) {
    return value.type().kind() == DataType.Kind.MAP
        ? element(value, exprs.literal(name))
        : exprs.field(value, name);
  }

  private Expr element(Expr container, Expr key) {
    DataType.Kind kind = container.type().kind();
    if (kind == DataType.Kind.STRUCT
        && key instanceof Expr.Literal literal
        && literal.value() instanceof String name) {
      return exprs.field(container, name);
    }
    boolean lenient = context.rules().apply() && kind == DataType.Kind.ARRAY;
    return exprs.call(lenient ? "get" : "[]", List.of(container, key));
  }

  private Expr primary(PrimaryContext primary) {
    if (primary instanceof ConstantContext constant) {
      return exprs.literal(Literals.value(constant, false));
    }
    if (primary instanceof TextContext text) {
      return exprs.literal(Syntax.string(text.string()));
    }
    if (primary instanceof NamedParameterContext marker) {
      String value = context.compilation().inputs().parameter(Syntax.name(marker.word()));
      if (value == null) {
        throw Syntax.error(
            marker,
            ErrorCode.INVALID_ARGUMENT,
            Syntax.text(marker)
                + " has no value. Only a pipeline's configuration and its update's parameters give one");
      }
      return exprs.literal(value);
    }
    if (primary instanceof ParameterContext) {
      return exprs.literal(context.compilation().parameter(primary.start));
    }
    if (primary instanceof TypedLiteralContext typed) {
      DataType type = typed.DATE() != null ? DataType.DATE : DataType.TIMESTAMP;
      Expr text = namedTime(exprs.literal(Syntax.string(typed.STRING().getSymbol())), type);
      text = typed.TIMESTAMP_NTZ() == null ? text : TimeConversions.withoutZone(exprs, text);
      return new Expr.Literal(
          Evaluators.constant(new Expr.Cast(text, type, false), exprs.zone()), type);
    }
    if (primary instanceof IntervalContext interval) {
      return Intervals.literal(this, interval);
    }
    if (primary instanceof CaseWhenContext choice) {
      return caseWhen(choice);
    }
    if (primary instanceof CastContext cast) {
      return cast(bind(cast.expression()), cast.type(), cast.TRY_CAST() != null);
    }
    if (primary instanceof QuantifiedContext) {
      throw Syntax.error(
          primary, ErrorCode.SYNTAX_ERROR, "ANY and ALL follow =, <>, <, <=, > or >=");
    }
    if (primary instanceof ExistsContext exists) {
      return new Subqueries(this).exists(exists.query());
    }
    if (primary instanceof SubqueryContext subquery) {
      return new Subqueries(this).scalar(subquery.query());
    }
    if (primary instanceof ParenthesizedContext row) {
      List<ExpressionContext> members = row.expressions().expression();
      return members.size() == 1 ? value(members.get(0)) : new Calls(this).struct(members);
    }
    return new Calls(this).bind(primary);
  }

  private Expr cast(Expr value, TypeContext type, boolean lenient) {
    boolean zoneless = type.start.getType() == SqlParser.TIMESTAMP_NTZ;
    return cast(
        zoneless ? TimeConversions.withoutZone(exprs, value) : value, Types.of(type), lenient);
  }

  /** The time that a word such as 'today' means, if it is to be a date or timestamp. */
  private Expr namedTime(Expr value, DataType type) {
    if (!(type.isTemporal()
        && value instanceof Expr.Literal literal
        && literal.value() instanceof String text)) {
      return value;
    }
    LocalDateTime now = context.compilation().now();
    return switch (Syntax.lower(text.strip())) {
      case "now" -> exprs.literal(now);
      case "today" -> exprs.literal(now.toLocalDate());
      case "tomorrow" -> exprs.literal(now.toLocalDate().plusDays(1));
      case "yesterday" -> exprs.literal(now.toLocalDate().minusDays(1));
      case "epoch" -> exprs.literal(type.equals(DataType.DATE) ? LocalDate.EPOCH : Instant.EPOCH);
      default -> value;
    };
  }

  private Expr caseWhen(CaseWhenContext choice) {
    Expr subject = choice.subject == null ? null : bind(choice.subject);
    List<Expr> conditions = new ArrayList<>();
    for (ExpressionContext when : choice.when) {
      conditions.add(
          subject == null
              ? condition(when)
              : context.rules().compare(Comparison.EQUAL, subject, bind(when)));
    }
    List<Expr> results = bindAll(choice.then);
    results.add(choice.otherwise == null ? exprs.literal(null) : bind(choice.otherwise));
    results = context.rules().alternatives(results);
    int count = conditions.size();
    return exprs.caseWhen(conditions, results.subList(0, count), results.get(count));
  }
}
