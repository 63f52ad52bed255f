package io.forager.metastore.internal.access;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.model.StoredTable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A securable in its place.
 *
 * @param key what its owner and grants are stored under
 * @param parent the schema or catalog that holds it, whose grants it inherits
 */
public record Target(Securable securable, String key, @Nullable Target parent) {
  public static final Target METASTORE = byName(Securable.METASTORE, null);
  public static final Target AUDIT_LOG = byName(Securable.AUDIT_LOG, null);

  /** The only catalog that starts open. */
  static final Target HIVE = byName(Securable.catalog(DatabaseName.DEFAULT_CATALOG), null);

  public static Target catalog(String name) {
    return name.equals(DatabaseName.DEFAULT_CATALOG) ? HIVE : byName(Securable.catalog(name), null);
  }

  public static Target schema(DatabaseName name) {
    return byName(Securable.schema(name), catalog(name.catalog()));
  }

  public static Target table(StoredTable table) {
    return table(table.id(), table.name());
  }

  public static Target table(long id, TableName name) {
    return new Target(Securable.table(name), tableKey(id), schema(name.database()));
  }

  static String tableKey(long id) {
    return "TABLE " + id;
  }

  public static Target function(DatabaseName database, String name) {
    return byName(Securable.function(database, name), schema(database));
  }

  public static Target location(String name) {
    return byName(Securable.named(Securable.Kind.EXTERNAL_LOCATION, name), null);
  }

  public static Target connection(String name) {
    return byName(Securable.named(Securable.Kind.CONNECTION, name), null);
  }

  public static Target servicePrincipal(Principal principal) {
    return new Target(
        Securable.named(Securable.Kind.SERVICE_PRINCIPAL, principal.name()),
        "PRINCIPAL " + principal.id(),
        null);
  }

  /** No stored name has a backslash, or any character that a database might refuse. */
  private static Target byName(Securable securable, @Nullable Target parent) {
    return new Target(
        securable,
        securable.kind() + " " + String.join("\\", securable.name()).replace('\0', '\\'),
        parent);
  }

  Securable.Kind kind() {
    return securable.kind();
  }

  Target outermost() {
    return parent == null ? this : parent.outermost();
  }

  /** Itself, then the objects that hold it. */
  public Stream<Target> lineage() {
    return parent == null ? Stream.of(this) : Stream.concat(Stream.of(this), parent.lineage());
  }
}
