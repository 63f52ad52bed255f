package io.forager.sql.internal.remote;

import io.forager.catalog.internal.Cancellation;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One query, in a read-only transaction on a connection of its own. A cancel ends any wait. */
final class RemoteCursor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RemoteCursor.class);
  private static final int ROWS_PER_TRIP = 2048;

  interface Work<T> {
    T run(RemoteCursor cursor) throws SQLException;
  }

  private final RemoteDatabase database;
  private final String sql;
  private volatile @Nullable Connection connection;
  private volatile @Nullable Statement statement;
  private @Nullable ResultSet rows;
  private volatile boolean ended;

  RemoteCursor(RemoteDatabase database, String sql) {
    this.database = database;
    this.sql = sql;
  }

  /** Starts the query if need be, and does some work on its rows. */
  <T> T read(Work<T> work) {
    try {
      return Cancellation.abandoning(
          this::abandon,
          () -> {
            if (rows == null) {
              rows = start();
            }
            return work.run(this);
          });
    } catch (SQLException e) {
      throw database.failure(e);
    }
  }

  ResultSet rows() {
    return Objects.requireNonNull(rows);
  }

  boolean next() throws SQLException {
    ended = ended || !rows().next();
    return !ended;
  }

  private ResultSet start() throws SQLException {
    Connection opened = database.vendor().connect(database.login().options(), database.name());
    connection = opened;
    opened.setAutoCommit(false);
    Statement query = opened.createStatement();
    statement = query;
    Cancellation.check();
    query.execute("SET TRANSACTION READ ONLY");
    query.setEscapeProcessing(false);
    query.setFetchSize(ROWS_PER_TRIP);
    return query.executeQuery(sql);
  }

  private void abandon() {
    Statement running = statement;
    try {
      if (running != null) {
        running.cancel();
      }
    } catch (SQLException e) {
      LOG.debug("A query on {} could not be cancelled", database.login());
    }
    close();
  }

  /** An orderly close would first read all the rows that are left. */
  @Override
  public void close() {
    Connection open = connection;
    connection = null;
    try {
      if (open != null && ended) {
        open.close();
      } else if (open != null) {
        open.abort(Runnable::run);
      }
    } catch (SQLException e) {
      LOG.debug("A session on {} did not close cleanly", database.login());
    }
  }
}
