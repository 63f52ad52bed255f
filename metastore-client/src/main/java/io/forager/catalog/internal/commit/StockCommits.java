package io.forager.catalog.internal.commit;

import io.forager.catalog.Catalog;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.SparkPath;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.service.ServiceSource;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The steps of a write against a metastore that keeps no commit records. The turn is an exclusive
 * lock on the table; under it the files are moved and then the metadata is changed, as Hive does.
 */
public final class StockCommits implements Commits {
  private static final Duration LEASE = Duration.ofSeconds(60);
  private static final Duration STALE_STAGING = Duration.ofDays(7);

  private static final class Write {
    final Table table;
    final @Nullable Creation creation;
    volatile long lock;
    Turn turn = new Turn(0, null, List.of());
    @Nullable CommitRecord commit;

    Write(Table table, @Nullable Creation creation) {
      this.table = table;
      this.creation = creation;
    }
  }

  private final Catalog catalog;
  private final HiveLocks locks;
  private final Settings settings;
  private final FolderStores stores;
  private final Map<String, Write> writes = new ConcurrentHashMap<>();

  public StockCommits(Catalog catalog, Settings settings, FolderStores stores) {
    this.catalog = catalog;
    this.locks = ServiceSource.of(catalog, HiveLocks.class);
    this.settings = settings;
    this.stores = stores;
  }

  @Override
  public Begun begin(TableName name) {
    return begin(catalog.table(name), null);
  }

  @Override
  public Begun beginNew(Creation creation) {
    Table table = creation.table();
    TableName name = table.name();
    if (catalog.tableNames(name.database()).contains(name.name())) {
      throw creation.replaces()
          ? ServiceSource.needsForager()
          : Failures.duplicate("Table " + name);
    }
    String folder =
        table.location() != null
            ? table.location()
            : catalog.database(name.database()).location()
                + "/"
                + PartitionNames.escape(name.name());
    String location = Location.qualify(folder, settings).toString();
    return begin(SparkPath.filled(table.withLocation(location)), creation);
  }

  private Begun begin(Table table, @Nullable Creation creation) {
    Written.requireWritable(table);
    String id = WriteFolders.newId();
    writes.put(id, new Write(table, creation));
    return new Begun(id, table, LEASE.toMillis());
  }

  @Override
  public void heartbeat(String id) {
    Write write = writes.get(id);
    if (write != null && write.lock != 0) {
      locks.isHeld(write.lock);
    }
  }

  @Override
  public TurnReply takeTurn(String id, @Nullable List<String> partitions) {
    Write write = write(id);
    if (write.lock == 0) {
      write.lock = locks.request(write.table.name());
    }
    if (!locks.isHeld(write.lock)) {
      return new TurnReply(null, null);
    }
    if (write.creation == null) {
      Table table = catalog.table(write.table.name());
      if (!Objects.equals(table.location(), write.table.location())) {
        throw new ForagerException(
            ErrorCode.CONFLICT, "Table " + table.name() + " was moved while it was written");
      }
      write.turn = new Turn(0, table, partitions(table, partitions));
    }
    return new TurnReply(write.turn, null);
  }

  private List<Partition> partitions(Table table, @Nullable List<String> names) {
    if (table.partitionKeys().isEmpty()) {
      return List.of();
    }
    return names == null ? catalog.partitions(table, Map.of()) : locks.partitions(table, names);
  }

  @Override
  public CommitRecord commit(String id, long version, Changes changes) {
    if (!changes.checkpoints().isEmpty()) {
      throw ServiceSource.needsForager();
    }
    Write write = write(id);
    Table table = Objects.requireNonNullElse(write.turn.table(), write.table);
    Map<List<String>, Partition> existing = new HashMap<>();
    write.turn.partitions().forEach(partition -> existing.put(partition.values(), partition));
    List<Partition> added = new ArrayList<>();
    List<Partition> altered = new ArrayList<>();
    List<CommitRecord.Folder> folders = new ArrayList<>();
    for (FolderDelta delta : changes.folders()) {
      delta.check(id);
      Partition old = existing.get(delta.values());
      folders.add(
          CommitRecord.Folder.of(Written.folder(table, old, delta.values()).toString(), delta));
      if (!delta.values().isEmpty()) {
        (old == null ? added : altered).add(Written.partition(table, old, delta));
      }
    }
    CommitRecord commit = new CommitRecord(id, Objects.requireNonNull(table.location()), folders);
    Table written = Written.table(table, changes.folders());
    // A long listing may have outlasted the lock.
    locks.isHeld(write.lock);
    try {
      commit.perform(stores);
      register(write, written, added);
    } catch (IOException | ForagerException e) {
      throw undo(commit, write, e);
    }
    write.commit = commit;
    updateStatistics(write, table, written, altered);
    return commit;
  }

  private void register(Write write, Table table, List<Partition> added) {
    if (write.creation != null) {
      catalog.createTable(table, write.creation.constraints());
    }
    if (!added.isEmpty()) {
      catalog.addPartitions(table.name(), added, true);
    }
  }

  /** The rows are in place by now, so a failure here must not make the caller write them again. */
  private void updateStatistics(Write write, Table before, Table after, List<Partition> altered) {
    try {
      if (!altered.isEmpty()) {
        catalog.alterPartitions(before.name(), altered);
      }
      if (write.creation == null && !after.equals(before)) {
        catalog.alterTable(before.name(), after, false);
      }
    } catch (ForagerException e) {
      LoggerFactory.getLogger(StockCommits.class)
          .warn(
              "Table {} is written, but its statistics are not: {}", before.name(), e.getMessage());
    }
  }

  private ForagerException undo(CommitRecord commit, Write write, Exception cause) {
    ForagerException failure =
        cause instanceof IOException io
            ? new ForagerException(
                ErrorCode.FILE_UNWRITABLE,
                "Cannot write table " + write.table.name() + ": " + FolderStores.reason(io),
                io)
            : (ForagerException) cause;
    try {
      commit.undo(stores);
      commit.deleteReplaced(stores, true);
      return failure;
    } catch (IOException e) {
      failure.addSuppressed(e);
      return new ForagerException(
          failure.code(),
          "%s. The table is partly written, and its former files are in %s"
              .formatted(
                  failure.getMessage(),
                  WriteFolders.replaced(Location.parse(commit.tableFolder()), commit.id())),
          failure);
    }
  }

  @Override
  public void finish(String id) {
    CommitRecord commit = Objects.requireNonNull(write(id).commit);
    release(id);
    Location folder = Location.parse(commit.tableFolder());
    try {
      if (commit.removesFiles()) {
        commit.deleteReplaced(stores, false);
      }
      // No server cleans up after a writer that died.
      long stale = System.currentTimeMillis() - STALE_STAGING.toMillis();
      for (FolderStore.Entry child : stores.of(folder).children(folder)) {
        if (WriteFolders.isStagingFrom(child.location().name(), stale)) {
          stores.of(folder).delete(child.location(), true);
        }
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(StockCommits.class)
          .warn("Cannot clean up {}: {}", folder, e.toString());
    }
  }

  @Override
  public @Nullable CommitRecord abort(String id) {
    Write write = writes.get(id);
    if (write != null && write.commit == null) {
      release(id);
    }
    return write == null ? null : write.commit;
  }

  private void release(String id) {
    Write write = writes.remove(id);
    if (write != null && write.lock != 0) {
      locks.release(write.lock);
    }
  }

  private Write write(String id) {
    return Objects.requireNonNull(writes.get(id));
  }

  @Override
  public @Nullable String checkpoint(TableName table, String name) {
    throw ServiceSource.needsForager();
  }

  /** Hive cannot be asked who uses a folder, so this looks at the databases' folders. */
  @Override
  public String outputFolder(String location) {
    Location folder = Location.qualify(location, settings);
    for (String name : catalog.databaseNames(DatabaseName.DEFAULT_CATALOG)) {
      requireApart(folder, catalog.database(DatabaseName.of(name)).location(), "database " + name);
    }
    return folder.toString();
  }

  /** A stock metastore cannot find a table by its folder, so each is looked up. */
  @Override
  public String exportFolder(String location) {
    Location folder = Location.parse(outputFolder(location));
    for (String name : catalog.databaseNames(DatabaseName.DEFAULT_CATALOG)) {
      DatabaseName database = DatabaseName.of(name);
      for (String table : catalog.tableNames(database)) {
        requireApart(folder, locationOf(database.table(table)), "table " + database.table(table));
      }
    }
    return folder.toString();
  }

  /** Null if the table has been dropped meanwhile, or is not shown to this client. */
  private @Nullable String locationOf(TableName table) {
    try {
      return catalog.table(table).location();
    } catch (ForagerException e) {
      if (e.code() == ErrorCode.METASTORE_UNREACHABLE) {
        throw e;
      }
      return null;
    }
  }

  private static void requireApart(Location folder, @Nullable String other, String owner) {
    if (other != null
        && (folder.contains(Location.parse(other)) || Location.parse(other).contains(folder))) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Cannot write to " + folder + ": it overlaps the folder of " + owner);
    }
  }
}
