package io.forager.catalog.secret;

import io.forager.catalog.Catalog;
import io.forager.catalog.internal.service.Reads;
import io.forager.catalog.internal.service.ServiceSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Connections to other databases, and the catalogs that show them; see docs/connections.md. */
public interface Connections {
  enum Type {
    POSTGRESQL,
    /** MariaDB too. */
    MYSQL
  }

  /** An option's value: a text, or with a {@code scope} the key of a secret. */
  record Value(String text, @Nullable String scope) {}

  /** A connection as it may be shown: {@code options} holds no password. */
  record Description(
      String name,
      Type type,
      Map<String, String> options,
      @Nullable String comment,
      @Nullable String owner) {}

  /**
   * What it takes to connect, which only the engine may see.
   *
   * @param hidden the values among the options that nothing may show
   */
  record Login(String connection, Type type, Map<String, String> options, List<String> hidden) {
    @Override
    public String toString() {
      return "connection " + connection;
    }
  }

  /** A catalog whose tables are those of a connection. For MySQL, {@code database} may be null. */
  record ForeignCatalog(String name, String connection, @Nullable String database) {}

  static Connections of(Catalog catalog) {
    return ServiceSource.of(catalog, Connections.class);
  }

  /** For admins, who need READ on the scopes that the options name. */
  void create(String name, Type type, Map<String, Value> options, @Nullable String comment);

  /** Replaces all the options, so that a password never follows a change of host. For admins. */
  void alter(String name, Map<String, Value> options);

  void drop(String name);

  /** Those that the caller may see, in name order. */
  @Reads
  List<Description> list();

  @Reads
  Description describe(String name);

  /**
   * Takes USE CONNECTION. An engine in a remote client's process gets a login only if its user can
   * read the password anyway.
   */
  @Reads
  Login login(String name);

  /** Makes a governed catalog that holds no schema of its own. For admins. */
  void createCatalog(ForeignCatalog catalog, @Nullable String comment);

  /** Null for an ordinary catalog, and for one that does not exist. */
  @Reads
  @Nullable ForeignCatalog catalog(String name);

  /** As {@link #login}, but USE CATALOG, USE SCHEMA and SELECT on the catalog serve too. */
  @Reads
  Login catalogLogin(String name);
}
