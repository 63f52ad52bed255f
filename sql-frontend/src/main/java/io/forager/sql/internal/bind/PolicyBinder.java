package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.CallAccess;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.internal.policy.Policy;
import io.forager.catalog.internal.policy.Protections;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.plan.GuardedSource;
import io.forager.scan.internal.plan.TableSource;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.optimize.GuardedRows;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SparkFunctions;
import io.forager.sql.internal.session.SqlFunction;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Suggestions;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Binds a table's row filter and masks, on its stored values and for the session's caller. */
public final class PolicyBinder {
  private final Context context;
  private final TableName table;
  private final Policies policies;
  private final Map<TableName, SqlFunction> functions = new HashMap<>();
  private final Map<String, Column> columns = new LinkedHashMap<>();

  private PolicyBinder(Context context, TableName table, Policies policies, List<Field> fields) {
    this.context = context;
    this.table = table;
    this.policies = policies;
    fields.forEach(
        field ->
            columns.put(
                Syntax.lower(field.name()), context.columns().create(field.name(), field.type())));
  }

  /** Checks that policies fit a table of these columns, and that the caller may call them. */
  public static void check(
      Compilation compilation, TableName table, Policies policies, List<Field> fields) {
    Context context = new Context(compilation, null, null, null, (name, read) -> {});
    PolicyBinder binder = new PolicyBinder(context, table, policies, fields);
    policies
        .functions()
        .forEach(name -> binder.functions.put(name, compilation.storedFunction(null, name)));
    binder.filter();
    binder.values();
  }

  /** What the caller may see of a table that has policies. */
  static TableSource source(Context context, Table table, TableSource stored) {
    Compilation compilation = context.compilation();
    Policies policies = Policies.of(table);

    PolicyBinder binder = new PolicyBinder(context, table.name(), policies, stored.columns());
    for (TableName name : policies.functions()) {
      CallAccess access =
          ServiceSource.of(context.catalog(), Protections.class).attached(table.name(), name);
      if (access == null) {
        throw new ForagerException(
            ErrorCode.CONFLICT,
            "The row filter or a mask of " + table.name() + " has just changed. Try again");
      }
      binder.functions.put(
          name,
          SparkFunctions.read(Objects.requireNonNull(access.function()))
              .runningAs(access.definer()));
    }
    try {
      return compilation.privately(stored.name(), () -> binder.apply(stored));
    } catch (ForagerException e) {
      // The reader has no right to the functions' texts, nor to the tables that they read.
      throw GuardedSource.conceal(stored.name(), e);
    }
  }

  private TableSource apply(TableSource stored) {
    Node.Scan scan = new Node.Scan(stored, List.copyOf(columns.values()), List.of());
    Expr filter = filter();
    List<Expr> values = values();
    BitSet unmasked = new BitSet();
    for (int i = 0; i < values.size(); i++) {
      unmasked.set(i, values.get(i).equals(scan.outputs().get(i)));
    }
    boolean hidesRows = !filter.equals(Exprs.TRUE);
    if (!hidesRows && unmasked.cardinality() == values.size()) {
      return stored;
    }
    NodeBuilder steps = context.builder(scan).filter(filter);
    List<Column> visible = steps.columns(values);
    return new GuardedRows(
        stored.name(),
        stored.identity(),
        stored.columns(),
        new Relation(steps.node(), visible),
        hidesRows ? null : new GuardedRows.Unfiltered(stored, unmasked),
        context.exprs());
  }

  private Expr filter() {
    Policy filter = policies.filter();
    if (filter == null) {
      return Exprs.TRUE;
    }
    Expr condition = call(filter, new ArrayList<>());
    if (condition.type().kind() != DataType.Kind.BOOLEAN) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH,
          "A row filter returns BOOLEAN, but "
              + filter.function()
              + " returns "
              + condition.type());
    }
    return condition;
  }

  private List<Expr> values() {
    Map<String, Expr> values = new LinkedHashMap<>(columns);
    policies
        .masks()
        .forEach(
            (name, mask) -> {
              Column column = column(name);
              Expr masked = call(mask, new ArrayList<>(List.of(column)));
              values.put(name, context.exprs().cast(masked, column.type(), false));
            });
    return List.copyOf(values.values());
  }

  private Expr call(Policy policy, List<Expr> arguments) {
    for (Policy.Argument argument : policy.arguments()) {
      arguments.add(
          argument.column() != null
              ? column(argument.column())
              : context.exprs().literal(argument.constant()));
    }
    return SqlFunctions.expand(
        context, Objects.requireNonNull(functions.get(policy.function())), arguments);
  }

  private Column column(String name) {
    Column column = columns.get(name);
    if (column == null) {
      throw new ForagerException(
          ErrorCode.COLUMN_NOT_FOUND,
          "Table "
              + table
              + " has no column "
              + name
              + Suggestions.nearest(name, columns.keySet()));
    }
    return column;
  }
}
