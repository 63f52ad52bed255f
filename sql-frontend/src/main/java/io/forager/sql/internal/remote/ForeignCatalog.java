package io.forager.sql.internal.remote;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.secret.Connections;
import io.forager.sql.internal.syntax.Suggestions;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A catalog whose schemas and tables are another database's, as they are when it is asked. */
public final class ForeignCatalog {
  /** These always exist, and are never foreign. */
  private static final Set<String> BUILT_IN = Set.of(DatabaseName.DEFAULT_CATALOG, "main");

  private record Entry(String schema, @Nullable String table) {}

  private final Connections connections;
  private final Connections.ForeignCatalog definition;

  private ForeignCatalog(Connections connections, Connections.ForeignCatalog definition) {
    this.connections = connections;
    this.definition = definition;
  }

  /** Null unless the catalog of that name is foreign. */
  public static @Nullable ForeignCatalog find(Catalog catalog, String name) {
    if (BUILT_IN.contains(name) || !ServiceSource.isForager(catalog)) {
      return null;
    }
    Connections connections = Connections.of(catalog);
    Connections.ForeignCatalog found = connections.catalog(name);
    return found == null ? null : new ForeignCatalog(connections, found);
  }

  public String connection() {
    return definition.connection();
  }

  public List<String> schemaNames() {
    return names(entries(database()).stream().map(Entry::schema));
  }

  /** Fails if there is no such schema. */
  public List<String> tableNames(DatabaseName schema) {
    return names(
        within(database(), schema).stream().flatMap(entry -> Stream.ofNullable(entry.table)));
  }

  /**
   * Names ignore case here. Of several that differ only in that, the one in lower case is meant.
   */
  public RemoteTable table(TableName name) {
    RemoteDatabase database = database();
    List<Entry> all = within(database, name.database());
    List<Entry> alike =
        all.stream().filter(entry -> name.name().equalsIgnoreCase(entry.table)).toList();
    if (alike.isEmpty()) {
      throw new ForagerException(
          ErrorCode.TABLE_NOT_FOUND,
          "Table "
              + name
              + " does not exist"
              + Suggestions.nearest(
                  name.name(),
                  names(all.stream().flatMap(entry -> Stream.ofNullable(entry.table)))));
    }
    Entry meant = alike.size() == 1 ? alike.get(0) : new Entry(name.database().name(), name.name());
    if (!alike.contains(meant)) {
      throw new ForagerException(
          ErrorCode.AMBIGUOUS_NAME,
          "Several tables are named " + name + " but for case; use remote_query");
    }
    Vendor vendor = database.vendor();
    return RemoteTable.of(
        name.toString(),
        database,
        vendor.quote(meant.schema) + "." + vendor.quote(Objects.requireNonNull(meant.table)));
  }

  /** A table's name and columns, in the form that the metastore gives its own. */
  public static Table definition(TableName name, RemoteTable table) {
    List<Column> columns =
        table.columns().stream().map(field -> Column.of(field.name(), field.type())).toList();
    return new Table(
        name,
        Table.Kind.EXTERNAL_TABLE,
        Layout.of(columns, StorageFormat.NONE),
        null,
        List.of(),
        Map.of(),
        null,
        0,
        null);
  }

  private RemoteDatabase database() {
    return new RemoteDatabase(connections.catalogLogin(definition.name()), definition.database());
  }

  private static List<Entry> within(RemoteDatabase database, DatabaseName schema) {
    List<Entry> found =
        entries(database).stream()
            .filter(entry -> entry.schema.equalsIgnoreCase(schema.name()))
            .toList();
    if (found.isEmpty()) {
      throw Failures.missing(schema);
    }
    return found;
  }

  private static List<Entry> entries(RemoteDatabase database) {
    try (RemoteCursor listing = new RemoteCursor(database, database.vendor().tables())) {
      return listing.read(
          cursor -> {
            List<Entry> entries = new ArrayList<>();
            while (cursor.next()) {
              entries.add(new Entry(cursor.rows().getString(1), cursor.rows().getString(2)));
            }
            return entries;
          });
    }
  }

  private static List<String> names(Stream<String> names) {
    return names.map(Syntax::lower).distinct().sorted().toList();
  }
}
