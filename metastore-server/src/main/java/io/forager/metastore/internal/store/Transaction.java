package io.forager.metastore.internal.store;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.files.PendingMoves;
import io.forager.metastore.internal.files.FolderChanges;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One caller's view of the metastore during one request, and what it changes. For one thread. */
public final class Transaction {
  private final Store store;
  private final Sql sql;
  private final long head;
  private final long lastCommittedId;
  private final @Nullable FolderChanges folders;
  private final long startMillis = System.currentTimeMillis();
  private final List<EventLog.Described> events = new ArrayList<>();
  private final List<Consumer<CatalogCache>> cacheUpdates = new ArrayList<>();
  private long lastId;
  private Caller caller;
  private boolean onlyReads;
  private boolean changed;
  private @Nullable String operation;

  /** A transaction that only reads has no {@code folders}. */
  Transaction(
      Store store,
      Sql sql,
      Caller caller,
      @Nullable FolderChanges folders,
      long head,
      long lastId) {
    this.head = head;
    this.lastCommittedId = lastId;
    this.onlyReads = folders == null;
    this.store = store;
    this.sql = sql;
    this.caller = caller;
    this.folders = folders;
    this.lastId = lastId;
  }

  public Caller caller() {
    return caller;
  }

  public Settings settings() {
    return store.settings();
  }

  public long millis() {
    return startMillis;
  }

  /** The transaction's time as Hive keeps it. */
  public int seconds() {
    return (int) (startMillis / 1000);
  }

  public CatalogRows catalogs() {
    return new CatalogRows(this);
  }

  public DatabaseRows databases() {
    return new DatabaseRows(this);
  }

  public TableRows tables() {
    return new TableRows(this);
  }

  public PartitionRows partitions(StoredTable table) {
    return new PartitionRows(this, table);
  }

  public FunctionRows functions() {
    return new FunctionRows(this);
  }

  public ConstraintRows constraints() {
    return new ConstraintRows(this);
  }

  public StatisticsRows statistics(StoredTable table) {
    return new StatisticsRows(this, table.id());
  }

  public LockRows locks() {
    return new LockRows(this);
  }

  public WriteRows writes() {
    return new WriteRows(this);
  }

  public RetainedRows retained() {
    return new RetainedRows(this);
  }

  public HistoryRows history() {
    return new HistoryRows(this);
  }

  /** The id of an event that all later answers reflect, and no older than any acknowledged. */
  public long version() {
    return store.version(sql);
  }

  /** The folders that this transaction moves if it commits. */
  public List<PendingMoves.Move> pendingMoves() {
    return folders == null ? List.of() : folders.moves().moves();
  }

  public FolderClaims claims() {
    return new FolderClaims(this);
  }

  public EventLog eventLog() {
    return new EventLog(sql);
  }

  public WarehouseFiles files() {
    return store.files();
  }

  public FolderChanges folders() {
    return requireNonNull(folders, "This transaction only reads");
  }

  /** An id that no object has had. */
  public long nextId() {
    changing();
    return ++lastId;
  }

  /**
   * A change to anything cached must be logged: caches, here and on other servers, follow the log.
   */
  public void log(Event event) {
    changing();
    events.add(new EventLog.Described(event, operation));
  }

  /** Names, for the history, what the events from here on do, unless they are part of more. */
  public void describe(String name) {
    if (operation == null) {
      operation = name;
    }
  }

  /** Starts another operation of several, whose events go by their kinds unless it is described. */
  public void nextOperation() {
    operation = null;
  }

  Sql sql() {
    return sql;
  }

  /**
   * The connection, for a change. From here on the transaction bypasses the cache, to see its own
   * work.
   */
  Sql changing() {
    folders();
    changed = true;
    return sql;
  }

  public boolean isReadOnly() {
    return onlyReads;
  }

  /** Ends a rehearsal's changes: from here on it answers a read. */
  public void goOnReading(Caller reader) {
    caller = reader;
    onlyReads = true;
  }

  /** Whether this transaction has given out an id. */
  public boolean hasMade(long id) {
    return folders != null && id > lastCommittedId;
  }

  /** The id that this transaction's first event gets. */
  long changeId() {
    return head + 1;
  }

  AuditLog auditLog() {
    return store.auditLog();
  }

  boolean hasChanges() {
    return changed;
  }

  Entities entities() {
    return store.entities();
  }

  CatalogCache cache() {
    return store.cache();
  }

  <K, V> Optional<V> cached(
      Function<CatalogCache, Cache<K, V>> part, K key, Supplier<Optional<V>> loader) {
    if (changed) {
      return loader.get();
    }
    Cache<K, V> cache = part.apply(cache());
    V present = cache.getIfPresent(key);
    if (present != null) {
      return Optional.of(present);
    }
    // Taken before the load, so that threads that wait for it cannot hold all the connections.
    sql.connection();
    return Optional.ofNullable(
        cache.asMap().computeIfAbsent(key, missing -> loader.get().orElse(null)));
  }

  void afterCommit(Consumer<CatalogCache> update) {
    cacheUpdates.add(update);
  }

  void updateCache(CatalogCache cache) {
    events.stream()
        .map(EventLog.Described::event)
        .forEach(
            event ->
                cache.forget(
                    event.kind(),
                    new DatabaseName(event.catalog(), event.database()).table(event.table())));
    cacheUpdates.forEach(update -> update.accept(cache));
  }

  /** Writes the events and counters, and returns the log's new head. */
  long flush() {
    eventLog().append(head, events, caller, startMillis);
    sql.update(
        "UPDATE forager_counters SET last_event = ?, last_id = ? WHERE id = 1",
        head + events.size(),
        lastId);
    return head + events.size();
  }
}
