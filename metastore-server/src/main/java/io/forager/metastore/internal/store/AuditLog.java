package io.forager.metastore.internal.store;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.AuditRecord;
import io.forager.catalog.internal.Settings;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores audit records. An authenticated change commits with its record. Reads, refusals and the
 * changes of claimed names are gathered for a second and written together, so that none of them
 * waits for the disk.
 */
public final class AuditLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AuditLog.class);
  private static final String RETENTION = "forager.audit.retention";
  private static final Duration DEFAULT_RETENTION = Duration.ofDays(90);
  private static final Duration DELAY = Duration.ofSeconds(1);
  private static final Duration BETWEEN_PRUNINGS = Duration.ofMinutes(1);
  private static final int MAX_WAITING = 10_000;

  /** Leaves room for principals, whatever anonymous clients send. */
  private static final int MAX_WAITING_WHEN_ANONYMOUS = 2_000;

  private static final int MAX_READ = 500_000;
  private static final AuditRecord OVERFLOW =
      new AuditRecord(
          0,
          "system",
          true,
          "AUDIT_OVERFLOW",
          "",
          "",
          false,
          "Records came too fast to be kept",
          0);

  private final DatabasePool pool;
  private final Duration retention;
  private final Object writing = new Object();

  /** By the record less its time and count. */
  private Map<AuditRecord, AuditRecord> waiting = new LinkedHashMap<>();

  private @Nullable ScheduledExecutorService timer;
  private boolean closed;
  private volatile long lastPruning;

  AuditLog(DatabasePool pool, Settings settings) {
    this.pool = pool;
    this.retention = settings.duration(RETENTION).orElse(DEFAULT_RETENTION);
  }

  public static AuditLog of(Transaction transaction) {
    return transaction.auditLog();
  }

  /** Records what a transaction changes, if it commits. */
  public void addWithChange(Transaction transaction, AuditRecord record) {
    if (record.authenticated()) {
      insert(transaction.sql(), List.of(record));
    } else {
      transaction.afterCommit(cache -> add(record));
    }
  }

  public synchronized void add(AuditRecord record) {
    if (closed) {
      return;
    }
    if (waiting.isEmpty()) {
      scheduleFlush();
    }
    AuditRecord key = with(record, 0, 0);
    if (waiting.size() >= (record.authenticated() ? MAX_WAITING : MAX_WAITING_WHEN_ANONYMOUS)
        && !waiting.containsKey(key)) {
      key = OVERFLOW;
    }
    waiting.merge(
        key,
        with(key, record.millis(), record.occurrences()),
        (first, next) -> with(first, first.millis(), first.occurrences() + next.occurrences()));
  }

  /** Oldest first. Those that still wait are included only after a {@link #flush}. */
  public List<AuditRecord> read(Transaction transaction, long fromMillis, long toMillis) {
    long from = Math.max(fromMillis, transaction.millis() - retention.toMillis());
    String range = " FROM forager_audit WHERE time_millis >= ? AND time_millis <= ?";
    if (transaction.sql().number("SELECT COUNT(*)" + range, from, toMillis) > MAX_READ) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A query reads at most %,d audit records; narrow it by event_time".formatted(MAX_READ));
    }
    return transaction
        .sql()
        .query(
            "SELECT definition" + range + " ORDER BY time_millis",
            row -> Json.read(row.getString(1), AuditRecord.class),
            from,
            toMillis);
  }

  /** Writes the records that wait. If the database is down, they wait again. */
  public void flush() {
    synchronized (writing) {
      Collection<AuditRecord> records = takeWaiting();
      if (records.isEmpty()) {
        return;
      }
      try (Sql sql = new Sql(pool)) {
        sql.begin();
        insert(sql, records);
        sql.commit();
      } catch (DatabaseFailure e) {
        LOG.warn("Cannot write {} audit records", records.size(), e);
        records.forEach(this::add);
      }
    }
  }

  private void insert(Sql sql, Collection<AuditRecord> records) {
    sql.batch(
        "INSERT INTO forager_audit (time_millis, definition) VALUES (?, ?)",
        records,
        record -> List.of(record.millis(), Json.write(record)));
    long now = System.currentTimeMillis();
    if (now - lastPruning > BETWEEN_PRUNINGS.toMillis()) {
      lastPruning = now;
      sql.update("DELETE FROM forager_audit WHERE time_millis < ?", now - retention.toMillis());
    }
  }

  private synchronized Collection<AuditRecord> takeWaiting() {
    Collection<AuditRecord> taken = waiting.values();
    waiting = new LinkedHashMap<>();
    return taken;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A flush logs its own failure.
  private void scheduleFlush() {
    if (timer == null) {
      ScheduledThreadPoolExecutor executor =
          new ScheduledThreadPoolExecutor(
              1,
              task -> {
                Thread thread = new Thread(task, "forager-audit");
                thread.setDaemon(true);
                return thread;
              });
      executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
      timer = executor;
    }
    timer.schedule(this::flush, DELAY.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static AuditRecord with(AuditRecord record, long millis, long occurrences) {
    return new AuditRecord(
        millis,
        record.principal(),
        record.authenticated(),
        record.action(),
        record.objectType(),
        record.objectName(),
        record.allowed(),
        record.detail(),
        occurrences);
  }

  @Override
  public void close() {
    ScheduledExecutorService running;
    synchronized (this) {
      closed = true;
      running = timer;
    }
    if (running != null) {
      running.shutdown();
      flush();
      try {
        running.awaitTermination(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
