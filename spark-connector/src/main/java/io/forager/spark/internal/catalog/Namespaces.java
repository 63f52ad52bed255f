package io.forager.spark.internal.catalog;

import io.forager.catalog.Catalog;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.spark.ForagerCatalog;
import io.forager.spark.internal.Connection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A catalog's options, and its databases. A namespace is a database, or one of the metastore's
 * catalogs and a database in it.
 */
public abstract class Namespaces implements SupportsNamespaces {
  /** The option that names the metastore's catalog in which a bare database is looked up. */
  public static final String CATALOG = "catalog";

  private static final Set<ErrorCode> MISSING =
      Set.of(ErrorCode.CATALOG_NOT_FOUND, ErrorCode.DATABASE_NOT_FOUND, ErrorCode.TABLE_NOT_FOUND);

  private String name = "";
  private String ownCatalog = DatabaseName.DEFAULT_CATALOG;
  private final Map<String, String> options = new HashMap<>();
  private @Nullable Connection connection;

  /**
   * Has a session call each of a metastore's catalogs by its own name. Paths then come to them too,
   * and so are subject to the caller's rights.
   */
  public static void register(
      SparkSession session, Catalog metastore, Map<String, String> options) {
    Set<String> catalogs = new HashSet<>(metastore.catalogNames());
    catalogs.add(DatabaseName.DEFAULT_CATALOG);
    for (String catalog : catalogs) {
      String prefix = "spark.sql.catalog." + catalog;
      session.conf().set(prefix, ForagerCatalog.class.getName());
      session.conf().set(prefix + "." + CATALOG, catalog);
      options.forEach((option, value) -> session.conf().set(prefix + "." + option, value));
    }
    session.conf().set("spark.sql.runSQLOnFiles", false);
  }

  @Override
  public final void initialize(String given, CaseInsensitiveStringMap all) {
    name = given;
    options.putAll(all.asCaseSensitiveMap());
    ownCatalog = Objects.requireNonNullElse(options.remove(CATALOG), ownCatalog);
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String[] defaultNamespace() {
    return new String[] {DatabaseName.DEFAULT.name()};
  }

  @Override
  public final String[][] listNamespaces() {
    return catalog().databaseNames(ownCatalog).stream()
        .map(database -> new String[] {database})
        .toArray(String[][]::new);
  }

  @Override
  public final String[][] listNamespaces(String[] parent) throws NoSuchNamespaceException {
    if (parent.length == 0) {
      return listNamespaces();
    }
    if (namespaceExists(parent)) {
      return new String[0][];
    }
    return ifFound(() -> catalog().databaseNames(String.join(".", parent)))
        .orElseThrow(() -> new NoSuchNamespaceException(parent))
        .stream()
        .map(database -> new String[] {parent[0], database})
        .toArray(String[][]::new);
  }

  @Override
  public final Map<String, String> loadNamespaceMetadata(String[] namespace)
      throws NoSuchNamespaceException {
    Database database = database(namespace);
    Map<String, String> properties = new HashMap<>(database.parameters());
    properties.put(PROP_COMMENT, database.comment());
    properties.put(PROP_LOCATION, database.location());
    properties.put(PROP_OWNER, database.owner() == null ? null : database.owner().name());
    properties.values().removeIf(Objects::isNull);
    return properties;
  }

  @Override
  public final void createNamespace(String[] namespace, Map<String, String> properties)
      throws NamespaceAlreadyExistsException {
    if (namespaceExists(namespace)) {
      throw new NamespaceAlreadyExistsException(namespace);
    }
    DatabaseName created =
        databaseName(namespace)
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.INVALID_ARGUMENT,
                        String.join(".", namespace) + " is not [CATALOG.]DATABASE"));
    catalog().createDatabase(described(created, properties));
  }

  @Override
  public final void alterNamespace(String[] namespace, NamespaceChange... changes)
      throws NoSuchNamespaceException {
    Database old = database(namespace);
    Map<String, String> properties = new HashMap<>(old.parameters());
    for (NamespaceChange change : changes) {
      if (change instanceof NamespaceChange.SetProperty set) {
        properties.put(set.property(), set.value());
      } else {
        properties.remove(((NamespaceChange.RemoveProperty) change).property());
      }
    }
    catalog().alterDatabase(described(old.name(), properties));
  }

  @Override
  public final boolean dropNamespace(String[] namespace, boolean cascade)
      throws NoSuchNamespaceException, NonEmptyNamespaceException {
    DatabaseName dropped = database(namespace).name();
    if (!cascade && !catalog().tableNames(dropped).isEmpty()) {
      throw new NonEmptyNamespaceException(namespace);
    }
    catalog().dropDatabase(dropped, cascade);
    return true;
  }

  /** The owner is the caller whom the metastore knows, and not Spark's user. */
  private static Database described(DatabaseName name, Map<String, String> properties) {
    Map<String, String> rest = new HashMap<>(properties);
    rest.remove(PROP_OWNER);
    return new Database(
        name, rest.remove(PROP_COMMENT), rest.remove(PROP_LOCATION), null, null, 0, rest);
  }

  protected final Map<String, String> options() {
    return options;
  }

  protected final synchronized Connection connection() {
    if (connection == null) {
      connection = Connection.of(SparkSession.active().sparkContext(), options);
    }
    return connection;
  }

  protected final Catalog catalog() {
    return connection().catalog();
  }

  protected final Optional<DatabaseName> databaseName(String[] namespace) {
    return switch (namespace.length) {
      case 1 -> Optional.of(new DatabaseName(ownCatalog, namespace[0]));
      case 2 -> Optional.of(new DatabaseName(namespace[0], namespace[1]));
      default -> Optional.empty();
    };
  }

  protected final Database database(String[] namespace) throws NoSuchNamespaceException {
    return databaseName(namespace)
        .flatMap(database -> ifFound(() -> catalog().database(database)))
        .orElseThrow(() -> new NoSuchNamespaceException(namespace));
  }

  protected static <T> Optional<T> ifFound(Supplier<T> lookUp) {
    try {
      return Optional.of(lookUp.get());
    } catch (ForagerException e) {
      if (MISSING.contains(e.code())) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
