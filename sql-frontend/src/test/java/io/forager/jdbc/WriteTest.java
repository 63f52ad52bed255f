package io.forager.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class WriteTest extends JdbcFixture {
  @Test
  void updatesCountTheRowsWritten() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.executeUpdate("CREATE TABLE copied AS SELECT * FROM shop.items"))
          .isEqualTo(ROWS);
      assertThat(statement.execute("INSERT OVERWRITE copied SELECT * FROM copied WHERE id < 7"))
          .isFalse();
      assertThat(statement.getUpdateCount()).isEqualTo(7);
      statement.addBatch("INSERT INTO copied (id) VALUES (1), (2)");
      statement.addBatch("TRUNCATE TABLE copied");
      assertThat(statement.executeBatch()).containsExactly(2, 0);
    }
  }

  @Test
  void aBatchOfValuesIsOneWrite() throws SQLException {
    connection.createStatement().execute("CREATE TABLE loaded (id INT, name VARCHAR(8))");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO loaded VALUES (?, upper(?))")) {
      for (int id = 0; id < 5000; id++) {
        add(insert, id, id == 0 ? null : "it's " + id % 10);
      }
      assertThat(insert.executeBatch()).hasSize(5000).containsOnly(1);
      add(insert, 1, "fits");
      add(insert, 2, "does not fit");
      assertThatThrownBy(insert::executeBatch)
          .isInstanceOfSatisfying(
              BatchUpdateException.class, e -> assertThat(e.getUpdateCounts()).isEmpty());
    }
    assertThat(
            first("SELECT concat_ws(' ', count(DISTINCT id), count(name), max(name)) FROM loaded")
                .getString(1))
        .isEqualTo("5000 4999 IT'S 9");
    assertThat(first("SHOW TBLPROPERTIES loaded ('numFiles')").getString(2)).isEqualTo("1");
  }

  @Test
  void aBatchWithParametersOutsideValuesRunsOneByOne() throws SQLException {
    connection
        .createStatement()
        .execute("CREATE TABLE parts (name STRING) PARTITIONED BY (id INT)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO parts PARTITION (id = ?) VALUES (?)")) {
      add(insert, 1, "a");
      add(insert, 2, "b");
      assertThat(insert.executeBatch()).containsExactly(1, 1);
    }
    assertThat(rows(connection.createStatement().executeQuery("SELECT * FROM parts"), "id", "name"))
        .containsExactly("1|a", "2|b");
  }

  private static void add(PreparedStatement insert, int id, String name) throws SQLException {
    insert.setInt(1, id);
    insert.setString(2, name);
    insert.addBatch();
  }
}
