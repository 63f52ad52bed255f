package io.forager.scan.internal.join;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.hash.KeyTable;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.prune.ScanFilters;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells the scans on a join's left side which keys its right side has. The conditions only drop
 * rows that the join would drop, so they go wherever the key's column comes from, or nowhere.
 */
final class KeyFilters {
  private static final int MOST_LISTED_KEYS = 64;

  private KeyFilters() {}

  static Plan narrow(Plan left, List<Plan.Join.Key> keys, JoinTable table) {
    Plan narrowed = left;
    List<DataType> types = left.types();
    for (int i = 0; i < keys.size(); i++) {
      Plan.Join.Key key = keys.get(i);
      List<Expr> conditions =
          key.nullsEqual()
              ? List.of()
              : conditions(types.get(key.left()), table.keys.keys()[i], table.keys.size());
      narrowed =
          conditions.isEmpty()
              ? narrowed
              : new ScanFilters(conditions, step -> true).push(narrowed, key.left());
    }
    return narrowed;
  }

  private static List<Expr> conditions(DataType type, FlatVector keys, int size) {
    Expr column = new Expr.Column(0, type);
    if (KeyTable.isInteger(type) && size > 1) {
      return integerConditions(column, keys, size);
    }
    if (size > MOST_LISTED_KEYS || type.isNested() || type.kind() == DataType.Kind.BINARY) {
      return List.of();
    }
    List<Object> values = new ArrayList<>();
    for (int id = 0; id < size; id++) {
      Object value = Values.get(type, keys, id);
      if (value != null) {
        values.add(value);
      }
    }
    return List.of(new Expr.In(column, values));
  }

  private static List<Expr> integerConditions(Expr column, FlatVector keys, int size) {
    int least = -1;
    int greatest = -1;
    for (int id = 0; id < size; id++) {
      if (!keys.isNull(id)) {
        least = least < 0 || keys.integerAt(id) < keys.integerAt(least) ? id : least;
        greatest = greatest < 0 || keys.integerAt(id) > keys.integerAt(greatest) ? id : greatest;
      }
    }
    if (least < 0) {
      return List.of();
    }
    KeyBits bits = new KeyBits(keys.integerAt(least), keys.integerAt(greatest), size);
    for (int id = 0; id < size; id++) {
      if (!keys.isNull(id)) {
        bits.add(keys.integerAt(id));
      }
    }
    DataType type = column.type();
    return List.of(
        new Expr.Compare(
            Comparison.GREATER_OR_EQUAL,
            column,
            new Expr.Literal(Values.get(type, keys, least), type)),
        new Expr.Compare(
            Comparison.LESS_OR_EQUAL,
            column,
            new Expr.Literal(Values.get(type, keys, greatest), type)),
        new Expr.Call(bits, List.of(column), DataType.BOOLEAN));
  }
}
