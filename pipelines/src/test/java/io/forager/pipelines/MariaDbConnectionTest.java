package io.forager.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.forager.testing.LocalDatabase;
import io.forager.testing.LocalMariaDb;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MariaDbConnectionTest extends ConnectionContract {
  MariaDbConnectionTest() {
    super("mysql", "shop");
  }

  @Override
  LocalDatabase startServer() throws IOException {
    assumeTrue(LocalMariaDb.isInstalled(), "needs Debian's mariadb-server");
    return new LocalMariaDb();
  }

  @Override
  void addReader() {
    there("FLUSH PRIVILEGES"); // The server has checked no password until now.
    for (String host : List.of("localhost", "127.0.0.1")) {
      there("GRANT ALL ON *.* TO reader@'" + host + "' IDENTIFIED BY '" + PASSWORD + "'");
    }
    there(
        "CREATE DEFINER = reader@localhost FUNCTION erase() RETURNS INT BEGIN DELETE FROM orders; RETURN 1; END");
  }

  @Override
  String endlessQuery() {
    return "SELECT seq FROM seq_1_to_10000000000";
  }

  @Override
  String sleepingQuery() {
    return "SELECT sleep(600) AS slept FROM orders";
  }

  @Override
  String sessionsQuery() {
    return "SELECT count(*) FROM information_schema.processlist WHERE user = 'reader'";
  }

  @Test
  void readsEachType() {
    there("SET time_zone = '+00:00', sql_mode = ''");
    there(
        """
        CREATE TABLE Kinds (a TINYINT(1), b TINYINT UNSIGNED, c MEDIUMINT, d INT UNSIGNED, e BIGINT UNSIGNED, f FLOAT, g DOUBLE,
          h DECIMAL(50, 0), i BIT(1), j YEAR, k DATE, l DATETIME(6), m TIMESTAMP, n TEXT CHARSET utf8mb4, o BLOB, p ENUM('x'), q TIME,
          r JSON, s DECIMAL(5, 2) UNSIGNED, t SMALLINT UNSIGNED, u DATETIME)""");
    there(
        """
        INSERT INTO Kinds VALUES (2, 255, -5, 4294967295, 18446744073709551615, 1.5, 2.5, 7, 1, 2027, '0000-00-00',
          '2027-03-28 02:30:00.000001', '2027-01-01 12:00:00', 'é🌲', 'xy', 'x', '100:00:00', '{}', 999.99, 65535, '0000-00-00')""");
    assertThat(typesAndValues("kinds"))
        .containsExactly(
            "tinyint 2",
            "smallint 255",
            "int -5",
            "bigint 4294967295",
            "decimal(20,0) 18446744073709551615",
            "float 1.5",
            "double 2.5",
            "string 7",
            "boolean true",
            "smallint 2027",
            "date null",
            "timestamp 2027-03-28 02:30:00.000001",
            "timestamp 2027-01-01 14:00:00",
            "string é🌲",
            "binary xy",
            "string x",
            "string 100:00:00",
            "string {}",
            "decimal(5,2) 999.99",
            "int 65535",
            "timestamp null");
    assertThat(admin.sql("SELECT a FROM far.shop.kinds WHERE k IS NULL")).containsExactly("2");
  }
}
