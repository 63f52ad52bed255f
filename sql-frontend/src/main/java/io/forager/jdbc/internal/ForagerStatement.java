package io.forager.jdbc.internal;

import io.forager.catalog.ErrorCode;
import io.forager.scan.ColumnBatch;
import io.forager.sql.Control;
import io.forager.sql.Result;
import io.forager.sql.SqlText;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs SQL, and holds its one open result. The time-out applies to each call that has to wait. */
class ForagerStatement implements StatementDefaults {
  /** SQL with its parameters' values. */
  record Command(SqlText sql, List<@Nullable Object> parameters) {}

  private final ForagerConnection connection;
  private final List<Command> batch = new ArrayList<>();
  private volatile Control control = new Control();
  private volatile boolean closed;
  private volatile @Nullable Result running;
  private @Nullable ForagerResultSet results;
  private long updateCount = -1;
  private int timeoutSeconds;
  private long maxRows;
  private boolean closeOnCompletion;
  private boolean translatesEscapes = true;

  ForagerStatement(ForagerConnection connection) {
    this.connection = connection;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return execute(command(sql));
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(command(sql));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return update(command(sql));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    addBatch(command(sql));
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    List<Command> commands = List.copyOf(batch);
    batch.clear();
    long[] counts = new long[commands.size()];
    if (isOneInsert(commands)) {
      Arrays.fill(counts, insertTogether(commands) / counts.length);
      return counts;
    }
    for (int done = 0; done < counts.length; done++) {
      try {
        counts[done] = update(commands.get(done));
      } catch (SQLException e) {
        throw new BatchUpdateException(
            e.getMessage(), e.getSQLState(), 0, Arrays.copyOf(counts, done), e);
      }
    }
    return counts;
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    requireOpen();
    return results;
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    requireOpen();
    return updateCount;
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    requireOpen();
    discardResults();
    return false;
  }

  @Override
  public void cancel() {
    control.cancel();
  }

  @Override
  public void setEscapeProcessing(boolean enable) {
    translatesEscapes = enable;
  }

  @Override
  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    SqlErrors.requireNotNegative(seconds, "time-out");
    timeoutSeconds = seconds;
  }

  @Override
  public long getLargeMaxRows() {
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    SqlErrors.requireNotNegative(rows, "limit of rows");
    maxRows = rows;
  }

  @Override
  public void closeOnCompletion() {
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() {
    return closeOnCompletion;
  }

  @Override
  public final ForagerConnection getConnection() {
    return connection;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public final void close() {
    closed = true;
    control.cancel();
    discardResults();
    connection.forget(this);
  }

  final boolean execute(Command command) throws SQLException {
    requireOpen();
    discardResults();
    control = new Control();
    try {
      results = connection.timeouts().call(timeoutSeconds, control::cancel, () -> start(command));
    } catch (SQLException e) {
      discardResults();
      throw e;
    }
    if (results == null) {
      Result ended = running;
      discardResults();
      updateCount = ended == null ? 0 : ended.rowsWritten();
      connection.noteChange();
    }
    return results != null;
  }

  final ResultSet query(Command command) throws SQLException {
    execute(command);
    if (results == null) {
      throw new SQLException("The statement ran, but is no query; use execute", "02000");
    }
    return results;
  }

  final long update(Command command) throws SQLException {
    if (execute(command)) {
      discardResults();
      throw new SQLException("The statement gives rows; use executeQuery", "0100E");
    }
    return updateCount;
  }

  final void addBatch(Command command) {
    batch.add(command);
  }

  final @Nullable ColumnBatch fetch(Result result) throws SQLException {
    return connection.timeouts().call(timeoutSeconds, result::cancel, result::next);
  }

  final void resultsClosed(ForagerResultSet closedResults) {
    if (closedResults == results) {
      running = null;
      if (closeOnCompletion) {
        close();
      }
    }
  }

  final void requireOpen() throws SQLException {
    connection.requireOpen();
    if (closed) {
      throw SqlErrors.of(ErrorCode.INVALID_OPERATION, "The statement is closed");
    }
  }

  /** One write for all rows makes few files, where a write for each would make one each. */
  private boolean isOneInsert(List<Command> commands) throws SQLException {
    return commands.size() > 1
        && !commands.get(0).parameters().isEmpty()
        && commands.stream().allMatch(command -> command.sql().equals(commands.get(0).sql()))
        && SqlErrors.call(() -> connection.session().takesBatch(commands.get(0).sql()));
  }

  private long insertTogether(List<Command> commands) throws SQLException {
    requireOpen();
    discardResults();
    control = new Control();
    List<List<@Nullable Object>> sets = commands.stream().map(Command::parameters).toList();
    try (Result result =
        connection
            .timeouts()
            .call(
                timeoutSeconds,
                control::cancel,
                () ->
                    connection.inTurn(
                        session -> session.executeBatch(commands.get(0).sql(), sets, control)))) {
      connection.noteChange();
      return result.rowsWritten();
    } catch (SQLException e) {
      throw new BatchUpdateException(e.getMessage(), e.getSQLState(), new int[0], e);
    }
  }

  /** Waits for the first rows, so that most failures come from the call that executes. */
  private @Nullable ForagerResultSet start(Command command) {
    Result result =
        connection.inTurn(session -> session.execute(command.sql(), command.parameters(), control));
    running = result;
    return result.columns().isEmpty() ? null : new ForagerResultSet(this, result, maxRows);
  }

  private void discardResults() {
    ForagerResultSet openResults = results;
    Result result = running;
    results = null;
    running = null;
    updateCount = -1;
    if (openResults != null) {
      openResults.close();
    } else if (result != null) {
      result.close();
    }
  }

  private Command command(String sql) throws SQLException {
    return new Command(
        SqlErrors.call(() -> SqlText.of(translatesEscapes ? Escapes.translate(sql) : sql)),
        List.of());
  }
}
