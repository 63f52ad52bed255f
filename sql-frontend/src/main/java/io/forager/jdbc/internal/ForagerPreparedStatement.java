package io.forager.jdbc.internal;

import io.forager.catalog.Field;
import io.forager.sql.SqlText;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL with {@code ?} marks. It is planned at each run, so that the values prune as literals do. */
final class ForagerPreparedStatement extends ForagerStatement implements ParameterSetters {
  private final SqlText sql;
  private final @Nullable Object[] values;
  private final BitSet assigned = new BitSet();

  ForagerPreparedStatement(ForagerConnection connection, SqlText sql) {
    super(connection);
    this.sql = sql;
    values = new Object[sql.parameterCount()];
  }

  @Override
  public void setObject(int position, @Nullable Object value) throws SQLException {
    requireOpen();
    int index = SqlErrors.index(position, values.length, "parameter");
    values[index] = Conversions.fromJdbc(value, getConnection().session().zone());
    assigned.set(index);
  }

  @Override
  public void setObject(int position, @Nullable Object value, int jdbcType) throws SQLException {
    setObject(position, value);
    Object parameter = values[position - 1];
    if (parameter != null) {
      setObject(position, Conversions.convert(parameter, JdbcTypes.parameterClass(jdbcType)));
    }
  }

  @Override
  public void clearParameters() {
    Arrays.fill(values, null);
    assigned.clear();
  }

  @Override
  public boolean execute() throws SQLException {
    return execute(command());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(command());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return StatementDefaults.small(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(command());
  }

  @Override
  public void addBatch() throws SQLException {
    addBatch(command());
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    requireOpen();
    List<Field> columns =
        SqlErrors.call(
            () -> getConnection().inTurn(session -> session.describe(sql, Arrays.asList(values))));
    return columns.isEmpty() ? null : new ColumnMetaData(columns);
  }

  @Override
  public ParameterMetaData getParameterMetaData() {
    return new UntypedParameters(values.length);
  }

  private Command command() throws SQLException {
    int missing = assigned.nextClearBit(0);
    if (missing < values.length) {
      throw new SQLException("Parameter " + (missing + 1) + " has no value", "07001");
    }
    return new Command(sql, Arrays.asList(values.clone()));
  }
}
