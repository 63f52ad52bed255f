package io.forager.metastore.internal.operations;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.ExternalLocation;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Locale;

/** Operations on external locations. They never overlap, so a path lies in at most one. */
public final class LocationOperations {
  private static final int MAX_LOCATIONS = 10_000;

  private LocationOperations() {}

  /** Those that the caller may see, in name order. */
  public static List<ExternalLocation> list(Transaction transaction) {
    Authorizer authorizer = Authorizer.of(transaction);
    return new AccessRows(transaction)
        .locations().stream()
            .filter(location -> authorizer.sees(Target.location(location.name())))
            .toList();
  }

  public static ExternalLocation get(Transaction transaction, String name) {
    ExternalLocation found =
        new AccessRows(transaction)
            .locations().stream()
                .filter(location -> location.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                    () ->
                        new ForagerException(
                            ErrorCode.OBJECT_NOT_FOUND,
                            "External location " + name + " does not exist"));
    Authorizer.of(transaction).requireVisible(Target.location(found.name()));
    return found;
  }

  /** A location lends the server's own access to files, so only a metastore admin may make one. */
  public static void create(Transaction transaction, ExternalLocation requested) {
    String name = requested.name().toLowerCase(Locale.ROOT);
    Target target = Target.location(name);
    Authorizer.of(transaction)
        .requireMetastoreAdmin("CREATE_EXTERNAL_LOCATION", target.securable());
    Rules.checkName("external location", name, Rules.MAX_NAME);
    ExternalLocation location =
        new ExternalLocation(
            name, transaction.files().admit(requested.url()).toString(), requested.comment());
    Location folder = FileAccess.folderOf(location);
    AccessRows rows = new AccessRows(transaction);
    List<ExternalLocation> others = rows.locations();
    if (others.stream().anyMatch(other -> other.name().equals(name))) {
      throw Failures.duplicate("External location " + name);
    }
    if (others.size() >= MAX_LOCATIONS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A metastore has at most %,d external locations".formatted(MAX_LOCATIONS));
    }
    if (transaction.files().isProtected(folder)) {
      throw Rules.forbidden(
          "An external location cannot hold the warehouse, as " + location.url() + " does");
    }
    for (ExternalLocation other : others) {
      Location theirs = FileAccess.folderOf(other);
      if (theirs.contains(folder) || folder.contains(theirs)) {
        throw Rules.forbidden(location.url() + " overlaps external location " + other.name());
      }
    }
    rows.insert(location);
    Ownership.created(transaction, target);
  }

  /** No file is touched. */
  public static void drop(Transaction transaction, String name) {
    ExternalLocation location = get(transaction, name);
    Target target = Target.location(location.name());
    Authorizer.of(transaction).requireManage("DROP_EXTERNAL_LOCATION", target);
    new AccessRows(transaction).delete(location);
    Ownership.dropped(transaction, target);
  }
}
