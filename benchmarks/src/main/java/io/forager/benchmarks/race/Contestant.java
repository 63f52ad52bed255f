package io.forager.benchmarks.race;

import io.forager.benchmarks.tpch.DataSet;
import io.forager.benchmarks.tpch.TpchFormat;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** An engine with its defaults, connected to one copy of a benchmark's tables. */
record Contestant(String name, Connection connection) implements Runner, AutoCloseable {
  static Contestant duckDb(DataSet data, int threads) throws SQLException {
    Contestant duckDb = new Contestant("duckdb", DriverManager.getConnection("jdbc:duckdb:"));
    duckDb.execute("SET threads = " + threads);
    duckDb.execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
    for (String table : data.tables().keySet()) {
      String files = data.folder(TpchFormat.PARQUET) + "/" + table + "/*.parquet";
      duckDb.execute(
          "CREATE VIEW %s AS FROM read_parquet('%s')".formatted(table, files.replace("'", "''")));
    }
    return duckDb;
  }

  /** Registers the tables under {@code folder}, a path or URI, in a new database of the home. */
  static Contestant forager(
      String name, Path home, DataSet data, TpchFormat format, String folder, int threads)
      throws SQLException {
    String url = "jdbc:forager:embedded:" + home + "?threads=" + threads;
    Contestant forager = new Contestant(name, DriverManager.getConnection(url));
    forager.execute("CREATE DATABASE " + name);
    forager.connection.setSchema(name);
    for (String table : data.tables().keySet()) {
      String location = folder + "/" + table;
      forager.execute(
          "CREATE EXTERNAL TABLE %s (%s) STORED AS %s LOCATION '%s'"
              .formatted(table, data.tables().get(table), format, location.replace("'", "\\'")));
    }
    return forager;
  }

  @Override
  public Answer answer(Query query) throws SQLException {
    return answer(name.equals("duckdb") ? query.duckDbSql() : query.sql());
  }

  Answer answer(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      return Answer.read(results);
    }
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
