package io.forager.sql.internal.bind;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.ExpressionsContext;
import io.forager.sql.internal.grammar.SqlParser.ExtensionContext;
import io.forager.sql.internal.grammar.SqlParser.FilesSourceContext;
import io.forager.sql.internal.grammar.SqlParser.FunctionSourceContext;
import io.forager.sql.internal.grammar.SqlParser.InlineTableContext;
import io.forager.sql.internal.grammar.SqlParser.JoinContext;
import io.forager.sql.internal.grammar.SqlParser.LateralViewContext;
import io.forager.sql.internal.grammar.SqlParser.NestedSourceContext;
import io.forager.sql.internal.grammar.SqlParser.PivotContext;
import io.forager.sql.internal.grammar.SqlParser.QuerySourceContext;
import io.forager.sql.internal.grammar.SqlParser.RelationContext;
import io.forager.sql.internal.grammar.SqlParser.RemoteSourceContext;
import io.forager.sql.internal.grammar.SqlParser.SourceContext;
import io.forager.sql.internal.grammar.SqlParser.StreamSourceContext;
import io.forager.sql.internal.grammar.SqlParser.TableAliasContext;
import io.forager.sql.internal.grammar.SqlParser.TableSourceContext;
import io.forager.sql.internal.grammar.SqlParser.UnpivotContext;
import io.forager.sql.internal.grammar.SqlParser.ValuesSourceContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Binds a FROM clause. Commas and joins apply from left to right, as in Hive and Spark. */
final class FromBinder {
  private final Context context;

  private final boolean asksForFiles;

  FromBinder(Context context, boolean asksForFiles) {
    this.asksForFiles = asksForFiles;
    this.context = context;
  }

  From bind(List<RelationContext> relations) {
    From from = null;
    for (RelationContext relation : relations) {
      from =
          from == null ? source(context, relation.source()) : join(from, relation.source(), null);
      for (ExtensionContext extension : relation.extension()) {
        from = extend(from, extension);
      }
    }
    if (from == null) {
      return From.NOTHING;
    }
    from.entries().forEach(entry -> context.columns().rename((Column) entry.value(), entry.name()));
    return from;
  }

  private From extend(From from, ExtensionContext extension) {
    if (extension instanceof JoinContext join) {
      return join(from, join.source(), join);
    }
    if (extension instanceof PivotContext pivot) {
      return Syntax.at(pivot.start, () -> Pivots.pivot(context, from, pivot));
    }
    if (extension instanceof UnpivotContext unpivot) {
      return Syntax.at(unpivot.start, () -> Pivots.unpivot(context, from, unpivot));
    }
    LateralViewContext view = (LateralViewContext) extension;
    List<WordContext> words = view.word();
    From generated =
        Syntax.at(
            words.get(0).start,
            () ->
                generate(
                    context,
                    from,
                    words.get(0),
                    view.expressions(),
                    view.OUTER() != null,
                    Stream.concat(Stream.ofNullable(view.column), words.stream().skip(1))
                        .map(Syntax::name)
                        .toList()));
    List<String> table = view.table == null ? List.of() : List.of(Syntax.lowerName(view.table));
    return new From(generated.node(), from.entriesAnd(generated.rows().entries(table)));
  }

  /** The rows of {@code from} with a generator's, of whose columns only the latter are named. */
  private static From generate(
      Context context,
      From from,
      ParserRuleContext function,
      @Nullable ExpressionsContext trees,
      boolean outer,
      List<String> names) {
    ExpressionBinder binder = from.binder(context);
    List<Expr> arguments =
        trees == null
            ? List.of()
            : trees.expression().stream().map(tree -> binder.scalar(tree, "FROM")).toList();
    Generator generator = Generator.of(context, Syntax.lowerName(function), arguments, outer);
    NodeBuilder rows = context.builder(from.node());
    generator.addTo(rows);
    List<Scope.Entry> entries =
        generator.named(names).stream()
            .map(entry -> Scope.Entry.of(entry.name(), rows.column(entry.value())))
            .toList();
    return new From(rows.node(), entries);
  }

  private static From function(Context context, From from, FunctionSourceContext call) {
    return Syntax.at(
            call.identifier().start,
            () -> generate(context, from, call.identifier(), call.expressions(), false, List.of()))
        .aliased(call.tableAlias());
  }

  private From join(From left, SourceContext source, @Nullable JoinContext clause) {
    boolean lateral = source.getToken(SqlParser.LATERAL, 0) != null;
    if (lateral
        && clause == null
        && source instanceof FunctionSourceContext call
        && !isRange(call)) {
      From generated = function(context, left, call);
      return new From(generated.node(), left.entriesAnd(generated.entries()));
    }
    Correlation correlation = lateral ? new Correlation(context, new Scope(left.entries())) : null;
    From right = source(lateral ? context.within(correlation) : context, source);
    return Syntax.at(
        source.start, () -> new JoinBinder(context, left, right, correlation).bind(clause));
  }

  private From source(Context context, SourceContext source) {
    if (source instanceof TableSourceContext table) {
      Tables.Found found = new Tables(context).bind(table.qualifiedName());
      return Samples.apply(
          context, rows(context, found, table.tableAlias()), table.sample(), found.table());
    }
    if (source instanceof StreamSourceContext stream) {
      return rows(context, new Tables(context).stream(stream), stream.tableAlias());
    }
    if (source instanceof FilesSourceContext files) {
      return rows(context, new Tables(context).files(files.readFiles(), false), files.tableAlias());
    }
    if (source instanceof RemoteSourceContext remote) {
      return rows(context, new Tables(context).remote(remote), remote.tableAlias());
    }
    if (source instanceof QuerySourceContext query) {
      BoundQuery rows = QueryBinder.bind(context, query.query());
      return Samples.apply(
          context, From.of(rows, List.of(), query.tableAlias()), query.sample(), null);
    }
    if (source instanceof ValuesSourceContext values) {
      InlineTableContext table = values.inlineTable();
      return From.of(InlineTables.bind(context, table), List.of(), table.tableAlias());
    }
    if (source instanceof NestedSourceContext nested) {
      return new FromBinder(context, asksForFiles)
          .bind(List.of(nested.relation()))
          .aliased(nested.tableAlias());
    }
    FunctionSourceContext call = (FunctionSourceContext) source;
    return isRange(call)
        ? From.of(
            Syntax.at(call.start, () -> InlineTables.range(context, call)),
            List.of(),
            call.tableAlias())
        : function(context, From.NOTHING, call);
  }

  private From rows(Context context, Tables.Found found, @Nullable TableAliasContext alias) {
    From rows = From.of(found.rows(), found.qualifier(), alias);
    return asksForFiles ? InputFiles.addTo(context, rows) : rows;
  }

  private static boolean isRange(FunctionSourceContext call) {
    return Syntax.lowerName(call.identifier()).equals("range");
  }
}
