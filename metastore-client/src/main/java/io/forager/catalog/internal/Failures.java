package io.forager.catalog.internal;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;

/** Failures that read the same from an embedded and a remote catalog. */
public final class Failures {
  private Failures() {}

  public static ForagerException missingCatalog(String name) {
    return new ForagerException(ErrorCode.CATALOG_NOT_FOUND, "Catalog " + name + " does not exist");
  }

  public static ForagerException missing(DatabaseName name) {
    return new ForagerException(
        ErrorCode.DATABASE_NOT_FOUND, "Database " + name + " does not exist");
  }

  public static ForagerException missing(TableName name) {
    return new ForagerException(ErrorCode.TABLE_NOT_FOUND, "Table " + name + " does not exist");
  }

  public static ForagerException missingPartition(TableName table, String name) {
    return new ForagerException(
        ErrorCode.PARTITION_NOT_FOUND, "Table " + table + " has no partition " + name);
  }

  /** Spark recognizes a missing function by the last words. */
  public static ForagerException missingFunction(DatabaseName database, String name) {
    return new ForagerException(
        ErrorCode.FUNCTION_NOT_FOUND, "Function " + database + "." + name + " does not exist");
  }

  /** The object is named with its kind, as in {@code Table sales.orders}. */
  public static ForagerException duplicate(String object) {
    return new ForagerException(ErrorCode.ALREADY_EXISTS, object + " already exists");
  }
}
