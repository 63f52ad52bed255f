package io.forager.jdbc.internal;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * A session. Each statement takes effect as it runs, also with auto-commit off, which many tools
 * switch off just to read; a rollback fails if there is a change that it should have undone.
 */
public final class ForagerConnection implements ConnectionDefaults {
  private final String url;
  private final SharedWarehouse warehouse;
  private final Session session;
  private final Timeouts timeouts = new Timeouts();
  private final Set<ForagerStatement> statements = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  private boolean readOnly;
  private boolean changedSinceCommit;

  private ForagerConnection(String url, SharedWarehouse warehouse, Session session) {
    this.url = url;
    this.warehouse = warehouse;
    this.session = session;
  }

  public static Connection open(String url, Properties properties) throws SQLException {
    ConnectionUrl parsed = SqlErrors.call(() -> ConnectionUrl.parse(url, properties));
    SharedWarehouse warehouse = SharedWarehouse.acquire(parsed.target());
    try {
      Session session = new Session(warehouse.get());
      if (parsed.database() != null) {
        session.use(DatabaseName.of(parsed.database()));
      }
      return new ForagerConnection(url, warehouse, session);
    } catch (RuntimeException e) {
      warehouse.release();
      throw SqlErrors.translate(e);
    }
  }

  @Override
  public Statement createStatement() throws SQLException {
    return register(new ForagerStatement(this));
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return register(
        SqlErrors.call(
            () -> new ForagerPreparedStatement(this, SqlText.of(Escapes.translate(sql)))));
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    requireOpen();
    return MetaDataFacts.of(session, this, url);
  }

  /** The session is the way to register Java functions. */
  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return type == Session.class ? type.cast(session) : ConnectionDefaults.super.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type == Session.class || type.isInstance(this);
  }

  @Override
  public String getCatalog() throws SQLException {
    requireOpen();
    return session.database().catalog();
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    if (!getCatalog().equalsIgnoreCase(catalog)) {
      use(new DatabaseName(catalog, DatabaseName.DEFAULT.name()));
    }
  }

  @Override
  public String getSchema() throws SQLException {
    requireOpen();
    return session.database().name();
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    use(new DatabaseName(getCatalog(), schema));
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    requireOpen();
    return session.isAutoCommit();
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    requireOpen();
    changedSinceCommit &= !autoCommit;
    run(() -> session.setAutoCommit(autoCommit));
  }

  @Override
  public void commit() throws SQLException {
    requireOpen();
    run(session::commit);
    changedSinceCommit = false;
  }

  @Override
  public void rollback() throws SQLException {
    requireOpen();
    run(session::rollback);
    if (changedSinceCommit) {
      changedSinceCommit = false;
      throw SqlErrors.of(
          ErrorCode.INVALID_OPERATION,
          "Cannot roll back: a stock metastore has no transactions, and each statement took effect as it ran");
    }
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    requireOpen();
    return readOnly;
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    requireOpen();
    this.readOnly = readOnly;
  }

  /** Asks the metastore; the wait is bounded by its client's own time-outs. */
  @Override
  public boolean isValid(int seconds) throws SQLException {
    SqlErrors.requireNotNegative(seconds, "time-out");
    if (isClosed()) {
      return false;
    }
    try {
      session.catalog().database(session.database());
      return true;
    } catch (ForagerException e) {
      return e.code() == ErrorCode.DATABASE_NOT_FOUND;
    }
  }

  @Override
  public void abort(Executor executor) {
    session.cancel();
    executor.execute(this::close);
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      session.cancel();
      List.copyOf(statements).forEach(ForagerStatement::close);
      timeouts.close();
      warehouse.release();
    }
  }

  Timeouts timeouts() {
    return timeouts;
  }

  /** For the calls that are safe beside a running statement. */
  Session session() {
    return session;
  }

  /** A session runs one statement at a time, though threads may share its connection. */
  synchronized <T> T inTurn(Function<Session, T> work) {
    return work.apply(session);
  }

  void noteChange() {
    changedSinceCommit = !session.isAutoCommit() && !hasTransactions();
  }

  private boolean hasTransactions() {
    return ServiceSource.isForager(session.catalog());
  }

  void forget(ForagerStatement statement) {
    statements.remove(statement);
  }

  void requireOpen() throws SQLException {
    if (isClosed()) {
      throw new SQLNonTransientConnectionException("The connection is closed", "08003");
    }
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    requireOpen();
    return getMetaData().getDefaultTransactionIsolation();
  }

  private void use(DatabaseName database) throws SQLException {
    run(() -> session.use(database));
  }

  private synchronized void run(Runnable work) throws SQLException {
    try {
      work.run();
    } catch (RuntimeException e) {
      throw SqlErrors.translate(e);
    }
  }

  private <S extends ForagerStatement> S register(S statement) throws SQLException {
    requireOpen();
    statements.add(statement);
    return statement;
  }
}
