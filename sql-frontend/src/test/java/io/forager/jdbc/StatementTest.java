package io.forager.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest extends JdbcFixture {
  private static final String ENDLESS =
      "SELECT max(a.id * b.id % (c.id + 1)) FROM shop.items a, shop.items b, shop.items c";

  @Test
  void bindsParametersAsValuesNeverAsSql() throws SQLException {
    PreparedStatement query =
        connection.prepareStatement(
            "SELECT id, '?' AS mark, ? AS echo FROM shop.items WHERE added = ? OR price = ? ORDER BY id");
    assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(3);
    assertThat(query.getMetaData().getColumnName(3)).isEqualTo("echo");
    query.setString(1, "'; DROP TABLE shop.items; --");
    query.setDate(2, Date.valueOf("2027-01-03"));
    assertThatThrownBy(query::executeQuery).hasMessage("Parameter 3 has no value");
    query.setBigDecimal(3, new BigDecimal("1.25"));
    assertThat(rows(query.executeQuery(), "id", "mark", "echo"))
        .containsExactly("2|?|'; DROP TABLE shop.items; --", "5|?|'; DROP TABLE shop.items; --");
    query.setObject(1, "7.9", Types.INTEGER);
    query.setNull(2, Types.DATE);
    assertThat(rows(query.executeQuery(), "id", "echo")).containsExactly("5|7");
  }

  @Test
  void tellsRowsFromChanges() throws SQLException {
    Statement statement = connection.createStatement();
    assertThat(statement.execute("CREATE TABLE t (a INT)")).isFalse();
    assertThat(statement.getUpdateCount()).isZero();
    assertThat(statement.execute("SELECT * FROM t")).isTrue();
    ResultSet results = statement.getResultSet();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(results.isClosed()).isTrue();

    statement.setMaxRows(2);
    statement.closeOnCompletion();
    try (ResultSet two = statement.executeQuery("SELECT id FROM shop.items")) {
      assertThat(rows(two, "id")).hasSize(2);
    }
    assertThat(statement.isClosed()).isTrue();
  }

  @Test
  void stopsABatchAtItsFirstFailure() throws SQLException {
    Statement statement = connection.createStatement();
    statement.addBatch("CREATE DATABASE twice");
    statement.addBatch("CREATE DATABASE twice");
    assertThatThrownBy(statement::executeBatch)
        .isInstanceOfSatisfying(
            BatchUpdateException.class, e -> assertThat(e.getUpdateCounts()).containsExactly(0));
  }

  @Test
  void failsWithSqlStates() {
    assertThatThrownBy(() -> first("SELECT * FROM shop.missing"))
        .isInstanceOf(SQLSyntaxErrorException.class)
        .hasFieldOrPropertyWithValue("SQLState", "42P01");
    assertThatThrownBy(() -> first("SELEC 1")).hasFieldOrPropertyWithValue("SQLState", "42601");
    assertThatThrownBy(() -> first("SELECT sum(1 / id) FROM shop.items"))
        .hasFieldOrPropertyWithValue("SQLState", "22012");
  }

  @Test
  @Timeout(30)
  void timesOutAndGoesOn() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.executeQuery(ENDLESS))
        .isInstanceOf(SQLTimeoutException.class);
    statement.setQueryTimeout(20);
    assertThat(rows(statement.executeQuery("SELECT 1 AS one"), "one")).containsExactly("1");
  }

  /** One batch of each would take minutes. */
  @ParameterizedTest
  @Timeout(60)
  @ValueSource(
      strings = {
        "levenshtein(repeat('a', 30000) || id, repeat('b', 30000))",
        "repeat('a', 200000) || id LIKE '%' || repeat('a', 100000) || '_b%'"
      })
  void timesOutWithinASlowCall(String call) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.executeQuery("SELECT max(" + call + ") FROM range(250)"))
        .isInstanceOf(SQLTimeoutException.class);
  }

  @Test
  void cancelsOnlyItsOwnResults() throws SQLException {
    ResultSet other = first("SELECT id FROM shop.items");
    ResultSet cancelled = first("SELECT a.id FROM shop.items a, shop.items b");
    cancelled.getStatement().cancel();
    assertThatThrownBy(() -> rows(cancelled)).hasFieldOrPropertyWithValue("SQLState", "57014");
    assertThatThrownBy(cancelled::next).hasFieldOrPropertyWithValue("SQLState", "57014");
    assertThat(rows(other)).hasSize(ROWS - 1);
  }
}
