package io.forager.benchmarks.soak;

import io.forager.catalog.internal.thrift.PasswordLogin;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One connection of Forager's driver, which has to outlive every restart. */
final class JdbcSql implements Sql {
  private final Connection connection;

  JdbcSql(Addresses server) throws SQLException {
    connection =
        DriverManager.getConnection(
            "jdbc:forager://127.0.0.1:" + server.thrift() + "?" + Cluster.SMALL_CACHE,
            PasswordLogin.TOKEN_USER,
            server.token());
  }

  @Override
  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public List<Integer> numbers(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<Integer> numbers = new ArrayList<>();
      while (rows.next()) {
        numbers.add(rows.getInt(1));
      }
      return numbers;
    }
  }
}
