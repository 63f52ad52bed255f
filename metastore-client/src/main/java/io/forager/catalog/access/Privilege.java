package io.forager.catalog.access;

/** What a grant allows. One on a catalog or schema reaches all that it holds, now and later. */
public enum Privilege {
  CREATE_CATALOG,
  USE_CATALOG,
  CREATE_SCHEMA,
  USE_SCHEMA,
  /** Tables and views. */
  CREATE_TABLE,
  CREATE_MATERIALIZED_VIEW,
  CREATE_FUNCTION,
  SELECT,
  /** Writing, together with {@link #SELECT}. */
  MODIFY,
  REFRESH,
  EXECUTE,
  READ_FILES,
  WRITE_FILES,
  /** Reading another database through a connection, without learning its password. */
  USE_CONNECTION,
  /** A service principal's user role: running as it. */
  USE,
  /** Granting, transferring and dropping, but no data. A service principal's manager role. */
  MANAGE,
  /** All but {@link #MANAGE}. */
  ALL_PRIVILEGES;

  /** Whether it can be granted on such an object. */
  public boolean appliesTo(Securable.Kind kind) {
    return switch (this) {
      case CREATE_CATALOG -> kind == Securable.Kind.METASTORE;
      case USE_CATALOG, CREATE_SCHEMA -> kind == Securable.Kind.CATALOG;
      case USE_SCHEMA, CREATE_TABLE, CREATE_MATERIALIZED_VIEW, CREATE_FUNCTION ->
          kind == Securable.Kind.SCHEMA || kind == Securable.Kind.CATALOG;
      case SELECT, MODIFY, REFRESH -> kind == Securable.Kind.TABLE || USE_SCHEMA.appliesTo(kind);
      case EXECUTE -> kind == Securable.Kind.FUNCTION || USE_SCHEMA.appliesTo(kind);
      case READ_FILES, WRITE_FILES -> kind == Securable.Kind.EXTERNAL_LOCATION;
      case USE_CONNECTION -> kind == Securable.Kind.CONNECTION;
      case USE -> kind == Securable.Kind.SERVICE_PRINCIPAL;
      case MANAGE -> kind != Securable.Kind.METASTORE;
      case ALL_PRIVILEGES ->
          kind != Securable.Kind.METASTORE && kind != Securable.Kind.SERVICE_PRINCIPAL;
    };
  }

  /** Whether a grant of this privilege gives the other. */
  public boolean includes(Privilege other) {
    return this == other || (this == ALL_PRIVILEGES && other != MANAGE);
  }

  /** As SQL writes it. */
  public String words() {
    return name().replace('_', ' ');
  }
}
