package io.forager.sql;

import static java.util.stream.Collectors.joining;

import io.forager.scan.ColumnBatch;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Results as lines of text that are equal for equal values, whichever engine gave them. */
final class Rows {
  private Rows() {}

  static List<List<Object>> values(Result result) {
    List<List<Object>> rows = new ArrayList<>();
    for (ColumnBatch batch : result) {
      rows.addAll(values(batch, result.columns().size()));
    }
    return rows;
  }

  static List<List<Object>> values(ColumnBatch batch, int columns) {
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      List<Object> values = new ArrayList<>();
      for (int column = 0; column < columns; column++) {
        values.add(batch.column(column).get(row));
      }
      rows.add(values);
    }
    return rows;
  }

  static List<List<Object>> values(Session session, String sql) {
    try (Result result = session.execute(sql)) {
      return values(result);
    }
  }

  static List<List<Object>> values(Connection connection, String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> values = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          values.add(result.getObject(column));
        }
        rows.add(values);
      }
    }
    return rows;
  }

  static List<String> lines(List<List<Object>> rows) {
    return rows.stream().map(row -> row.stream().map(Rows::text).collect(joining(" | "))).toList();
  }

  private static String text(Object value) {
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value == null ? "NULL" : value.toString();
  }
}
