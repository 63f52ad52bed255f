package io.forager.catalog.access;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import java.util.List;
import java.util.Locale;

/**
 * Something that has an owner and takes grants.
 *
 * @param name its parts, from the catalog down; none for the metastore
 */
public record Securable(Kind kind, List<String> name) {
  public static final Securable METASTORE = new Securable(Kind.METASTORE, List.of());

  /** The table that holds the audit log. */
  public static final Securable AUDIT_LOG =
      new Securable(Kind.TABLE, List.of("system", "access", "audit"));

  /** A view is a {@code TABLE}. */
  public enum Kind {
    METASTORE(0),
    CATALOG(1),
    SCHEMA(2),
    TABLE(3),
    FUNCTION(3),
    EXTERNAL_LOCATION(1),
    SERVICE_PRINCIPAL(1),
    CONNECTION(1);

    private final int nameParts;

    Kind(int nameParts) {
      this.nameParts = nameParts;
    }

    /** As SQL writes it. */
    public String words() {
      return name().replace('_', ' ');
    }
  }

  public Securable {
    if (name.size() != kind.nameParts) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "'" + String.join(".", name) + "' is not the full name of a " + kind.words());
    }
    name = name.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
  }

  public static Securable named(Kind kind, String name) {
    return new Securable(kind, List.of(name));
  }

  public static Securable catalog(String name) {
    return named(Kind.CATALOG, name);
  }

  public static Securable schema(DatabaseName name) {
    return new Securable(Kind.SCHEMA, List.of(name.catalog(), name.name()));
  }

  public static Securable table(TableName name) {
    return new Securable(
        Kind.TABLE, List.of(name.database().catalog(), name.database().name(), name.name()));
  }

  public static Securable function(DatabaseName database, String name) {
    return new Securable(Kind.FUNCTION, List.of(database.catalog(), database.name(), name));
  }

  public String fullName() {
    return String.join(".", name);
  }

  @Override
  public String toString() {
    return (kind.words() + " " + fullName()).strip();
  }
}
