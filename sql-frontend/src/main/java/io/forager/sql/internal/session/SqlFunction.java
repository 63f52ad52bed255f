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
   */
  public record Stored(DatabaseName database, DatabaseName context, @Nullable Owner owner) {}

  public String qualifiedName() {
    return stored == null ? name : stored.database() + "." + name;
  }
}
