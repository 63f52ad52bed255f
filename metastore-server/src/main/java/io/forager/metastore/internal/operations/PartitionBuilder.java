package io.forager.metastore.internal.operations;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.Descriptor;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what callers ask for into partitions of one table, which share their descriptors. */
final class PartitionBuilder {
  private static final int MAX_NAME_LENGTH = 760;

  private final Transaction transaction;
  private final StoredTable stored;
  private final Table table;
  private final @Nullable Location tableFolder;
  private final IdentityHashMap<Layout, Descriptor> descriptors = new IdentityHashMap<>();
  private Map<String, String> lastRequested = Map.of();
  private Map<String, String> lastStamped;

  PartitionBuilder(Transaction transaction, StoredTable table) {
    Rules.refuseAcidDefinition(transaction, table.definition());
    this.transaction = transaction;
    this.stored = table;
    this.table = table.definition();
    this.tableFolder = this.table.location() == null ? null : Location.parse(this.table.location());
    this.lastStamped = Rules.stamped(transaction, lastRequested);
  }

  @Nullable Location tableFolder() {
    return tableFolder;
  }

  String name(List<String> values) {
    String name = PartitionNames.of(table, values);
    if (name.length() > MAX_NAME_LENGTH) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A partition name of "
              + table.name()
              + " is longer than "
              + MAX_NAME_LENGTH
              + " characters");
    }
    return name;
  }

  /** The folder that a caller has asked for, or else the usual one; null in a view. */
  @Nullable Location folder(String name, @Nullable String requested) {
    if (tableFolder == null) {
      if (requested != null) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT,
            "A partition of view " + table.name() + " cannot have a location");
      }
      return null;
    }
    Location usual = tableFolder.child(name);
    return requested == null || requested.equals(usual.toString())
        ? usual
        : transaction.files().admit(requested);
  }

  /**
   * Authorizes the folders, by partition name, that are not the usual ones. One might be a hidden
   * partition's, so choosing them takes the right to write the whole table.
   */
  void authorizeFolders(String action, Map<String, @Nullable Location> folders) {
    List<Location> chosen = new ArrayList<>();
    folders.forEach(
        (name, folder) -> {
          if (folder != null && tableFolder != null && !folder.equals(tableFolder.child(name))) {
            chosen.add(folder);
          }
        });
    if (!chosen.isEmpty()) {
      Target target = Target.table(stored);
      Authorizer.of(transaction).check(action, target, Privilege.MODIFY, Privilege.SELECT);
      new FileAccess(transaction, action)
          .requireForTable(stored.id(), chosen, FolderGuard.ownsData(transaction, table));
      Ownership.rewritten(transaction, target);
    }
  }

  StoredPartition build(
      long id,
      String name,
      Partition requested,
      @Nullable Location folder,
      boolean ownsFolder,
      int createTime) {
    Descriptor descriptor =
        descriptors.computeIfAbsent(
            requested.layout(),
            layout -> new Descriptor(Rules.normalize(layout), table.location()));
    boolean usual =
        folder == null || (tableFolder != null && folder.equals(tableFolder.child(name)));
    if (!requested.parameters().equals(lastRequested)) {
      lastRequested = requested.parameters();
      lastStamped = Rules.stamped(transaction, lastRequested);
    }
    return new StoredPartition(
        id,
        name,
        List.copyOf(PartitionNames.values(name)),
        descriptor,
        usual ? null : String.valueOf(folder),
        ownsFolder,
        lastStamped,
        createTime,
        requested.lastAccessTime());
  }
}
