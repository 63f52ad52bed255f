package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.vector.RowStore;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.StoredRows;
import io.forager.sql.internal.grammar.SqlParser.NamedQueryContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.SetOperatorContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query of WITH RECURSIVE: first its anchor, and then its last branch on the rows of the
 * step before, until a step gives none.
 */
final class Recursion {
  private static final String LEVEL_LIMIT = "spark.sql.cteRecursionLevelLimit";
  private static final String ROW_LIMIT = "spark.sql.cteRecursionRowLimit";
  private static final long USUAL_LEVELS = 100;
  private static final String SELF_REFERENCE =
      "names itself once, in the FROM after its last UNION";

  /** Marks the leaf that stands for the rows of the step before. */
  private static final List<List<@Nullable Object>> LAST_STEP =
      Collections.unmodifiableList(new ArrayList<>());

  private final Context context;
  private final NamedQueryContext definition;
  private @Nullable BoundQuery anchor;
  private Node.@Nullable Constants leaf;

  Recursion(Context context, NamedQueryContext definition) {
    this.context = context;
    this.definition = definition;
  }

  static boolean isReadBy(Node node) {
    return (node instanceof Node.Constants constants && constants.rows() == LAST_STEP)
        || node.inputs().stream().anyMatch(Recursion::isReadBy);
  }

  /** What the query's name means within its own text. */
  BoundQuery lastStep(Context user) {
    if (anchor == null || leaf != null || user.outer() != null) {
      throw invalid(SELF_REFERENCE);
    }
    List<Column> columns = anchor.columns().stream().map(context.columns()::copy).toList();
    leaf = new Node.Constants(columns, LAST_STEP);
    return new BoundQuery(leaf, columns, anchor.names());
  }

  BoundQuery bind() {
    QueryContext query = definition.query();
    Context inner = QueryBinder.withNamedQueries(context, query);
    while (isOnlyParentheses(query)) {
      query = query.queryTerm(0).query();
      inner = QueryBinder.withNamedQueries(inner, query);
    }
    int last = query.setOperator().size();
    SetOperatorContext union = last == 0 ? null : query.setOperator(last - 1);
    if (union == null || union.UNION() == null || query.ordering().getChildCount() > 0) {
      throw invalid("has the form: anchor UNION [ALL] step");
    }
    BoundQuery first = SetOperations.bind(inner, query, last).renamed(definition.names());
    anchor = first;
    BoundQuery step = inTypesOf(first, QueryBinder.term(inner, query.queryTerm(last)));
    if (leaf == null || !isReadBy(step.node())) {
      throw invalid(SELF_REFERENCE);
    }
    checkLinear(step.node());
    boolean distinct = union.ALL() == null;
    return context.compilation().isDescribing()
        ? SetOperations.unionAll(context, List.of(first, step))
        : run(distinct ? SetOperations.distinct(context, first) : first, step, distinct);
  }

  private BoundQuery run(BoundQuery first, BoundQuery step, boolean distinct) {
    Compilation compilation = context.compilation();
    long levels =
        definition.levels != null
            ? Syntax.integer(definition.levels)
            : limit(LEVEL_LIMIT, USUAL_LEVELS);
    long rows = limit(ROW_LIMIT, Long.MAX_VALUE);
    RowStore found = NamedQuery.store(compilation, first);
    RowStore all = new RowStore(found.types(), 0);
    for (long level = 1; found.size() > 0; level++) {
      if (level > levels) {
        throw exceeded(levels + " levels; raise " + LEVEL_LIMIT + " if it does end");
      }
      all.addAll(found);
      if (all.size() > rows) {
        throw exceeded(rows + " rows, which " + ROW_LIMIT + " allows");
      }
      BoundQuery next = step.withNode(reading(found, step.node()));
      if (distinct) {
        next =
            SetOperations.except(
                SetOperations.distinct(context, next), first.withRows(context.columns(), all));
      }
      found = NamedQuery.store(compilation, next);
    }
    return first.withRows(context.columns(), all);
  }

  private Node reading(RowStore rows, Node node) {
    return node == leaf
        ? new Node.Constants(node.outputs(), new StoredRows(rows))
        : node.mapInputs(input -> reading(rows, input));
  }

  /** A step must treat each row of the last by itself, or its result would depend on the levels. */
  private void checkLinear(Node node) {
    if (!isReadBy(node)) {
      return;
    }
    if ((node instanceof Node.Aggregate aggregate && !aggregate.measures().isEmpty())
        || (node instanceof Node.Join join
            && join.kind() != JoinKind.INNER
            && (join.kind() == JoinKind.FULL || isReadBy(join.right())))) {
      throw invalid("cannot aggregate its own rows, nor have them on a join's optional side");
    }
    node.inputs().forEach(this::checkLinear);
  }

  private BoundQuery inTypesOf(BoundQuery first, BoundQuery step) {
    List<DataType> types = first.columns().stream().map(Column::type).toList();
    if (step.columns().size() != types.size()) {
      throw invalid("has " + types.size() + " columns, and its step " + step.columns().size());
    }
    for (int i = 0; i < types.size(); i++) {
      DataType type = types.get(i);
      DataType given = step.columns().get(i).type();
      boolean onlyLonger = type.isDecimal() && given.isDecimal() && given.scale() <= type.scale();
      if (!onlyLonger && !type.equals(TypeRules.common(type, given))) {
        throw new ForagerException(
            ErrorCode.TYPE_MISMATCH,
            "Column %s is %s before UNION and %s after it; cast the former"
                .formatted(first.names().get(i), type, given));
      }
    }
    return SetOperations.cast(context, step, types);
  }

  private static boolean isOnlyParentheses(QueryContext query) {
    return query.setOperator().isEmpty()
        && query.ordering().getChildCount() == 0
        && query.queryTerm(0).query() != null;
  }

  /** A negative setting lifts the limit. */
  private long limit(String setting, long usual) {
    String value = context.compilation().session().variables().get(setting);
    if (value != null && !value.matches("-?\\d{1,18}")) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, setting + " must be a whole number");
    }
    return value == null ? usual : value.startsWith("-") ? Long.MAX_VALUE : Long.parseLong(value);
  }

  private ForagerException exceeded(String what) {
    return Syntax.error(definition, ErrorCode.LIMIT_EXCEEDED, "This recursion passes " + what);
  }

  private ForagerException invalid(String rule) {
    return Syntax.error(definition, ErrorCode.INVALID_QUERY, "A recursive query " + rule);
  }
}
