package io.forager.jdbc.internal;

import io.forager.catalog.Constraint;
import io.forager.catalog.TableName;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The listings of primary and foreign keys. */
final class KeyListings {
  private KeyListings() {}

  static ResultSet primary(List<Constraint> constraints) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Constraint key : constraints) {
      if (key.kind() == Constraint.Kind.PRIMARY_KEY) {
        Map<String, Object> row =
            new HashMap<>(Map.of("KEY_SEQ", key.position(), "PK_NAME", key.name()));
        addColumn(row, "", key.table(), Objects.requireNonNull(key.column()));
        rows.add(row);
      }
    }
    rows.sort(Comparator.comparing(row -> (String) row.get("COLUMN_NAME")));
    return ListResult.of(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:smallint PK_NAME", rows);
  }

  /** The foreign keys among some constraints, in the order of the tables that {@code by} gives. */
  static ResultSet foreign(List<Constraint> constraints, Function<Constraint, TableName> by) {
    return ListResult.of(
        """
        PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM
        FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:smallint UPDATE_RULE:smallint DELETE_RULE:smallint
        FK_NAME PK_NAME DEFERRABILITY:smallint
        """,
        constraints.stream()
            .filter(key -> key.reference() != null)
            .sorted(
                Comparator.comparing((Constraint key) -> by.apply(key).toString())
                    .thenComparing(Constraint::name)
                    .thenComparing(Constraint::position))
            .map(KeyListings::foreignRow)
            .toList());
  }

  static TableName parent(Constraint key) {
    return Objects.requireNonNull(key.reference()).table();
  }

  /** No engine acts on a key, whatever rule is stored with it. */
  private static Map<String, Object> foreignRow(Constraint key) {
    Constraint.Reference parent = Objects.requireNonNull(key.reference());
    Map<String, Object> row =
        new HashMap<>(Map.of("KEY_SEQ", key.position(), "FK_NAME", key.name()));
    addColumn(row, "PK", parent.table(), parent.column());
    addColumn(row, "FK", key.table(), Objects.requireNonNull(key.column()));
    row.put("UPDATE_RULE", DatabaseMetaData.importedKeyNoAction);
    row.put("DELETE_RULE", DatabaseMetaData.importedKeyNoAction);
    row.put("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable);
    if (parent.keyName() != null) {
      row.put("PK_NAME", parent.keyName());
    }
    return row;
  }

  private static void addColumn(
      Map<String, Object> row, String side, TableName table, String column) {
    row.put(side + "TABLE_CAT", table.database().catalog());
    row.put(side + "TABLE_SCHEM", table.database().name());
    row.put(side + "TABLE_NAME", table.name());
    row.put(side + "COLUMN_NAME", column);
  }
}
