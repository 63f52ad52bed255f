package io.forager.sql.internal.session;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.Owner;
import io.forager.sql.internal.grammar.SqlParser.CreateFunctionContext;
import org.jspecify.annotations.Nullable;

/**
 * A function that CREATE FUNCTION defined.
 *
 * @param stored null if it is temporary
 */
public record SqlFunction(String name, CreateFunctionContext definition, @Nullable Stored stored) {
  /**
   * Where a function is kept.
   *
   * @param context where its body's unqualified names are looked up
   * @param definer whose rights its body has; null for the session's
   */
  public record Stored(
      DatabaseName database,
      DatabaseName context,
      @Nullable Owner owner,
      @Nullable String definer) {
    public Stored(DatabaseName database, DatabaseName context, @Nullable Owner owner) {
      this(database, context, owner, null);
    }
  }

  public SqlFunction runningAs(@Nullable String definer) {
    return stored == null
        ? this
        : new SqlFunction(
            name, definition, new Stored(stored.database, stored.context, stored.owner, definer));
  }

  public String qualifiedName() {
    return stored == null ? name : stored.database() + "." + name;
  }
}
