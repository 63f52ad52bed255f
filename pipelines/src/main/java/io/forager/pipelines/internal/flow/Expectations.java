package io.forager.pipelines.internal.flow;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.function.ScalarFunction;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Vector;
import io.forager.sql.internal.bind.InsertBinder;
import io.forager.sql.internal.grammar.SqlParser.CreateDatasetContext;
import io.forager.sql.internal.grammar.SqlParser.DatasetColumnContext;
import io.forager.sql.internal.grammar.SqlParser.ExpectationContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * A dataset's expectations, as one filter that counts the rows that break each. A row keeps an
 * expectation only where that is true, and NOT NULL is one that fails the update.
 */
final class Expectations implements ScalarFunction {
  private enum Action {
    COUNT,
    DROP,
    FAIL
  }

  private record Rule(String name, String text, Expr condition, Action action, LongAdder broken) {}

  private final List<Rule> rules;

  private Expectations(List<Rule> rules) {
    this.rules = rules;
  }

  /** A statement's expectations, on rows of the table's columns. */
  static Expectations bind(
      Compilation compilation,
      CreateDatasetContext statement,
      TableName dataset,
      List<Field> columns) {
    List<Rule> rules = new ArrayList<>();
    for (ExpectationContext each : statement.expectation()) {
      String name = Syntax.name(each.word());
      if (rules.stream().anyMatch(rule -> rule.name.equalsIgnoreCase(name))) {
        throw Syntax.error(each, ErrorCode.INVALID_OBJECT, "Two expectations are called " + name);
      }
      Action action =
          each.DROP() != null ? Action.DROP : each.FAIL() != null ? Action.FAIL : Action.COUNT;
      Expr condition =
          InsertBinder.condition(compilation, name, each.expression(), dataset, columns);
      rules.add(new Rule(name, Syntax.text(each.expression()), condition, action, new LongAdder()));
    }
    for (DatasetColumnContext column : statement.datasetColumn()) {
      if (column.NOT() != null) {
        int index = Field.indexOf(columns, Syntax.name(column.word()));
        Expr present =
            new Expr.Not(new Expr.IsNull(new Expr.Column(index, columns.get(index).type())));
        rules.add(
            new Rule(
                "NOT NULL",
                columns.get(index).name() + " IS NOT NULL",
                present,
                Action.FAIL,
                new LongAdder()));
      }
    }
    return new Expectations(rules);
  }

  /** The rows of a plan that are to be written. It has a column for each of the table's. */
  Plan enforceOn(Plan rows) {
    return rules.isEmpty()
        ? rows
        : new Plan.Filter(
            rows,
            new Expr.Call(this, rules.stream().map(Rule::condition).toList(), DataType.BOOLEAN));
  }

  List<Dataset.Violations> violations() {
    return rules.stream()
        .filter(rule -> rule.action != Action.FAIL)
        .map(
            rule ->
                new Dataset.Violations(rule.name, rule.broken.sum(), rule.action == Action.DROP))
        .toList();
  }

  @Override
  public String name() {
    return "expect";
  }

  /** So that it sees every row, and not each distinct value once. */
  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
    IntVector kept = new IntVector(0);
    return (conditions, count) -> {
      kept.ensureCapacity(count);
      Arrays.fill(kept.values, 0, count, 1);
      for (int i = 0; i < conditions.length; i++) {
        tally(rules.get(i), conditions[i], count, kept.values);
      }
      return kept;
    };
  }

  private static void tally(Rule rule, Vector condition, int count, int[] kept) {
    IntVector truths = (IntVector) condition.base();
    int broken = 0;
    for (int row = 0; row < count; row++) {
      int at = condition.indexOf(row);
      if (truths.isNull(at) || truths.values[at] == 0) {
        broken++;
        kept[row] = rule.action == Action.DROP ? 0 : kept[row];
      }
    }
    // The row itself is not shown: those who see events need not be allowed to read it.
    if (broken > 0 && rule.action == Action.FAIL) {
      throw new ForagerException(
          ErrorCode.CONSTRAINT_VIOLATED,
          "A row breaks expectation " + rule.name + ": " + rule.text);
    }
    rule.broken.add(broken);
  }
}
