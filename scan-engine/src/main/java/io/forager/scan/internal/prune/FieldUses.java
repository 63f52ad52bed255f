package io.forager.scan.internal.prune;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.FieldUse;
import io.forager.scan.internal.function.StructField;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.plan.TableSource;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Finds the struct fields that a plan looks at, by following its columns down to their tables. */
public final class FieldUses {
  private final IdentityHashMap<TableSource, Uses> bySource = new IdentityHashMap<>();
  private boolean understandsPlan = true;

  /** How a step's columns are used. */
  private static final class Uses {
    private final Map<Integer, FieldUse> byColumn = new HashMap<>();

    FieldUse of(int column) {
      return byColumn.getOrDefault(column, FieldUse.NO_FIELDS);
    }

    void add(int column, FieldUse use) {
      byColumn.merge(column, use, FieldUse::union);
    }

    void addWhole(int column) {
      add(column, FieldUse.WHOLE);
    }

    void add(Expr expr, FieldUse use) {
      if (expr instanceof Expr.Column column) {
        add(column.index(), use);
      } else if (expr instanceof Expr.Call call && call.function() instanceof StructField field) {
        add(call.children().get(0), use.within(field.name()));
      } else if (expr instanceof Expr.IsNull test) {
        add(test.input(), FieldUse.NO_FIELDS);
      } else {
        expr.children().forEach(child -> add(child, FieldUse.WHOLE));
      }
    }

    /** For a step whose first outputs are the given {@code columns}. */
    void addPassed(List<Integer> columns, Uses outputs) {
      for (int i = 0; i < columns.size(); i++) {
        add(columns.get(i), outputs.of(i));
      }
    }

    /** For a step whose first outputs are the given {@code expressions}. */
    void addComputed(List<Expr> expressions, Uses outputs) {
      for (int i = 0; i < expressions.size(); i++) {
        add(expressions.get(i), outputs.of(i));
      }
    }

    /** The uses of the columns {@code from} (included) to {@code to}, numbered from 0. */
    Uses slice(int from, int to) {
      Uses part = new Uses();
      byColumn.forEach(
          (column, use) -> {
            if (column >= from && column < to) {
              part.add(column - from, use);
            }
          });
      return part;
    }
  }

  public FieldUses(Plan plan) {
    this(plan, column -> FieldUse.WHOLE);
  }

  /** For a plan whose own columns are used as given. */
  public FieldUses(Plan plan, IntFunction<FieldUse> outputs) {
    Uses result = new Uses();
    for (int column = plan.types().size() - 1; column >= 0; column--) {
      result.add(column, outputs.apply(column));
    }
    follow(plan, result);
  }

  public FieldUse of(TableSource source, int column) {
    Uses uses = bySource.get(source);
    return uses == null || !understandsPlan ? FieldUse.WHOLE : uses.of(column);
  }

  private void follow(Plan plan, Uses outputs) {
    Uses inputs = new Uses();
    if (plan instanceof Plan.Scan scan) {
      Uses table = bySource.computeIfAbsent(scan.source(), source -> inputs);
      table.addPassed(scan.columns(), outputs);
      scan.filters().forEach(filter -> table.add(filter, FieldUse.WHOLE));
    } else if (plan instanceof Plan.Filter filter) {
      outputs.add(filter.condition(), FieldUse.WHOLE);
      follow(filter.input(), outputs);
    } else if (plan instanceof Plan.Project project) {
      inputs.addComputed(project.expressions(), outputs);
      follow(project.input(), inputs);
    } else if (plan instanceof Plan.Expand expand) {
      expand.projections().forEach(projection -> inputs.addComputed(projection, outputs));
      follow(expand.input(), inputs);
    } else if (plan instanceof Plan.Unnest unnest) {
      inputs.addPassed(unnest.columns(), outputs);
      inputs.add(unnest.column(), outputs.of(unnest.columns().size() + 1));
      follow(unnest.input(), inputs);
    } else if (plan instanceof Plan.Aggregate aggregate) {
      aggregate.keys().forEach(inputs::addWhole);
      aggregate.calls().forEach(call -> call.arguments().forEach(inputs::addWhole));
      follow(aggregate.input(), inputs);
    } else if (plan instanceof Plan.Window window) {
      followWindow(window, outputs.slice(0, window.input().types().size()));
    } else if (plan instanceof Plan.Join join) {
      followJoin(join, outputs);
    } else if (plan instanceof Plan.Sort sort) {
      sort.keys().stream().map(SortKey::column).forEach(outputs::addWhole);
      follow(sort.input(), outputs);
    } else if (plan instanceof Plan.Limit limit) {
      follow(limit.input(), outputs);
    } else if (plan instanceof Plan.UnionAll union) {
      union.inputs().forEach(input -> follow(input, outputs.slice(0, Integer.MAX_VALUE)));
    } else if (!(plan instanceof Plan.Constants)) {
      understandsPlan = false;
    }
  }

  private void followWindow(Plan.Window window, Uses inputs) {
    window.partition().forEach(inputs::addWhole);
    window.order().stream().map(SortKey::column).forEach(inputs::addWhole);
    window.calls().forEach(call -> call.columns().forEach(inputs::addWhole));
    follow(window.input(), inputs);
  }

  private void followJoin(Plan.Join join, Uses outputs) {
    int leftWidth = join.left().types().size();
    Uses both = new Uses();
    both.addPassed(join.columns(), outputs);
    for (Plan.Join.Key key : join.keys()) {
      both.addWhole(key.left());
      both.addWhole(leftWidth + key.right());
    }
    if (join.condition() != null) {
      both.add(join.condition(), FieldUse.WHOLE);
    }
    follow(join.left(), both.slice(0, leftWidth));
    follow(join.right(), both.slice(leftWidth, Integer.MAX_VALUE));
  }
}
