package io.forager.catalog;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One column of a constraint, which the metastore keeps but does not enforce.
 *
 * @param name empty in a new constraint lets the metastore pick
 * @param position from 1, among the columns of a key
 * @param column null in a check of the whole table
 * @param expression of a default or check
 */
public record Constraint(
    Kind kind,
    String name,
    TableName table,
    @Nullable String column,
    int position,
    @Nullable String expression,
    @Nullable Reference reference,
    Traits traits)
    implements Serializable {
  /** Hive's kinds of constraint. */
  public enum Kind {
    PRIMARY_KEY,
    UNIQUE,
    FOREIGN_KEY,
    NOT_NULL,
    DEFAULT,
    CHECK
  }

  /** What a column of a foreign key refers to. */
  public record Reference(
      TableName table, String column, @Nullable String keyName, int updateRule, int deleteRule)
      implements Serializable {}

  /** SQL's ENABLE, VALIDATE and RELY. */
  public record Traits(boolean enabled, boolean validated, boolean relied)
      implements Serializable {}

  public Constraint with(
      String newName,
      TableName newTable,
      @Nullable String newColumn,
      @Nullable Reference newReference) {
    return new Constraint(
        kind, newName, newTable, newColumn, position, expression, newReference, traits);
  }
}
