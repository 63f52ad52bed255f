package io.forager.sql.internal.command;

import io.forager.catalog.Column;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.internal.policy.Policy;
import io.forager.catalog.internal.policy.Protections;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.bind.Constants;
import io.forager.sql.internal.bind.PolicyBinder;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.AlterPolicyContext;
import io.forager.sql.internal.grammar.SqlParser.ColumnMaskContext;
import io.forager.sql.internal.grammar.SqlParser.NameContext;
import io.forager.sql.internal.grammar.SqlParser.OperandContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.RowFilterContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;

/** Reads and writes the clauses ROW FILTER and MASK. */
public final class PolicyClauses {
  private PolicyClauses() {}

  /** A new table, with the row filter and masks that its statement declares. */
  public static Table declare(Compilation compilation, Table table, ParserRuleContext statement) {
    Policies declared = Policies.NONE;
    for (ParseTree clause : Trees.findAllRuleNodes(statement, SqlParser.RULE_rowFilter)) {
      declared = declared.withFilter(filter(compilation, (RowFilterContext) clause));
    }
    for (ParseTree clause : Trees.findAllRuleNodes(statement, SqlParser.RULE_columnMask)) {
      ColumnMaskContext mask = (ColumnMaskContext) clause;
      WordContext column = mask.getParent().getRuleContext(WordContext.class, 0);
      declared = declared.withMask(Syntax.name(column), mask(compilation, mask));
    }
    if (declared.equals(Policies.NONE)) {
      return table;
    }
    if (!ServiceSource.isForager(compilation.session().catalog())) {
      throw ServiceSource.needsForager();
    }
    check(compilation, table.name(), table.layout().columns(), table.partitionKeys(), declared);
    return declared.on(table);
  }

  static void alter(Compilation compilation, AlterPolicyContext alter) {
    SessionState session = compilation.session();
    Protections protections = ServiceSource.of(session.catalog(), Protections.class);
    if (session.temporaryView(alter.qualifiedName()) != null) {
      throw Syntax.unsupported(alter, "Altering a temporary view");
    }
    TableName name = session.tableName(alter.qualifiedName());
    String column = alter.word() == null ? null : Syntax.lowerName(alter.word());
    Policy policy =
        alter.rowFilter() != null
            ? filter(compilation, alter.rowFilter())
            : alter.columnMask() != null ? mask(compilation, alter.columnMask()) : null;
    if (policy != null) {
      Table table = session.table(alter.qualifiedName());
      compilation.deferSubqueries();
      check(
          compilation,
          name,
          SparkTables.columns(compilation, table),
          table.partitionKeys(),
          column == null
              ? Policies.NONE.withFilter(policy)
              : Policies.NONE.withMask(column, policy));
    }
    if (column == null) {
      protections.setFilter(name, policy);
    } else {
      protections.setMask(name, column, policy);
    }
  }

  /** For the statements that name partitions, whose errors alone tell which exist. */
  static void requireManager(SessionState session, Table table) {
    if (Policies.protect(table)) {
      ServiceSource.of(session.catalog(), Protections.class).requireManager(table.name());
    }
  }

  static String filterText(Policy filter) {
    return CreateStatements.quote(filter.function()) + " ON " + arguments(filter);
  }

  static String maskText(Policy mask) {
    return CreateStatements.quote(mask.function())
        + (mask.arguments().isEmpty() ? "" : " USING COLUMNS " + arguments(mask));
  }

  private static String arguments(Policy policy) {
    return policy.arguments().stream()
        .map(
            each ->
                each.column() != null
                    ? Syntax.quoteName(each.column())
                    : each.constant() == null ? "NULL" : Syntax.quoteString(each.constant()))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static void check(
      Compilation compilation,
      TableName table,
      List<Column> columns,
      List<Column> keys,
      Policies policies) {
    List<Field> fields =
        Stream.concat(columns.stream(), keys.stream())
            .map(each -> new Field(each.name(), each.type()))
            .toList();
    PolicyBinder.check(compilation, table, policies, fields);
  }

  private static Policy filter(Compilation compilation, RowFilterContext clause) {
    return policy(compilation, clause.qualifiedName(), clause.operand());
  }

  private static Policy mask(Compilation compilation, ColumnMaskContext clause) {
    return policy(compilation, clause.qualifiedName(), clause.operand());
  }

  private static Policy policy(
      Compilation compilation, QualifiedNameContext function, List<OperandContext> operands) {
    List<Policy.Argument> arguments = new ArrayList<>();
    for (OperandContext operand : operands) {
      if (operand.getChildCount() == 1 && operand.primary() instanceof NameContext column) {
        arguments.add(new Policy.Argument(Syntax.lowerName(column), null));
      } else {
        Expr.Literal constant = Constants.value(compilation, operand);
        arguments.add(
            new Policy.Argument(
                null,
                constant.value() == null ? null : Constants.text(compilation.exprs(), constant)));
      }
    }
    return new Policy(
        SessionState.objectName(Syntax.parts(function), compilation.session().database()),
        arguments);
  }
}
