package io.forager.catalog;

/** The stable reason for a {@link ForagerException}, with the SQLState that JDBC reports. */
public enum ErrorCode {
  SYNTAX_ERROR("42601"),
  CATALOG_NOT_FOUND("3D000"),
  DATABASE_NOT_FOUND("3F000"),
  TABLE_NOT_FOUND("42P01"),
  PARTITION_NOT_FOUND("428FT"),
  COLUMN_NOT_FOUND("42703"),
  FUNCTION_NOT_FOUND("42883"),
  /** A constraint or a column's statistics that the metastore does not hold. */
  OBJECT_NOT_FOUND("42704"),
  LOCK_NOT_FOUND("0F001"),
  AMBIGUOUS_NAME("42702"),
  ALREADY_EXISTS("42710"),
  TYPE_MISMATCH("42804"),
  INVALID_QUERY("42000"),
  /** Metadata that no catalog may hold, such as a table with two columns of one name. */
  INVALID_OBJECT("42P16"),
  /** A change that the object's present state forbids, such as dropping a full database. */
  INVALID_OPERATION("55000"),
  INVALID_ARGUMENT("22023"),
  /** A row that a NOT NULL or CHECK constraint keeps out. */
  CONSTRAINT_VIOLATED("23000"),
  INVALID_CAST("22018"),
  NUMERIC_OVERFLOW("22003"),
  DIVISION_BY_ZERO("22012"),
  UNSUPPORTED("0A000"),
  LIMIT_EXCEEDED("54000"),
  OUT_OF_MEMORY("53200"),
  AUTHENTICATION_FAILED("28000"),
  PERMISSION_DENIED("42501"),
  CANCELLED("57014"),
  /** Another's change got in the way. Nothing was done, and trying again may succeed. */
  CONFLICT("40001"),
  FILE_UNWRITABLE("58030"),
  METASTORE_UNREACHABLE("08001"),
  /** Another process owns the home folder. */
  HOME_IN_USE("55006"),
  METASTORE_ERROR("58000"),
  /** The database behind a connection could not be reached, or failed a query. */
  CONNECTION_FAILED("HV000"),
  FILE_UNREADABLE("58030"),
  FILE_CORRUPT("XX001"),
  INTERNAL("XX000");

  private final String sqlState;

  ErrorCode(String sqlState) {
    this.sqlState = sqlState;
  }

  public String sqlState() {
    return sqlState;
  }
}
