package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.forager.catalog.ErrorCode;
import io.forager.testing.LocalDatabase;
import io.forager.testing.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresConnectionTest extends ConnectionContract {
  PostgresConnectionTest() {
    super("postgresql", "public");
  }

  @Override
  LocalDatabase startServer() throws IOException {
    assumeTrue(LocalPostgres.isInstalled(), "needs Debian's postgresql");
    return new LocalPostgres();
  }

  @Override
  void addReader() throws IOException {
    there("CREATE USER reader SUPERUSER PASSWORD '" + PASSWORD + "'");
    there("CREATE FUNCTION erase() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1'");
    String loaded = there("SELECT pg_conf_load_time()");
    Files.writeString(
        Path.of(there("SHOW hba_file")),
        "host all reader 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n");
    there("SELECT pg_reload_conf()");
    TestHome.await(() -> !there("SELECT pg_conf_load_time()").equals(loaded));
  }

  @Override
  String endlessQuery() {
    return "SELECT generate_series(1, 10000000000) AS n";
  }

  @Override
  String sleepingQuery() {
    return "SELECT pg_sleep(600)";
  }

  @Override
  String sessionsQuery() {
    return "SELECT count(*) FROM pg_stat_activity WHERE usename = 'reader'";
  }

  @Test
  void readsEachType() {
    there(
        """
        CREATE TABLE "Kinds" AS SELECT true AS "Is ""so\"\"", 1::int2 AS a, 9007199254740993 AS b, 1.5::float4 AS c, 'NaN'::float8 AS d,
          1.25 AS e, 1e40::numeric(50, 0) AS f, 'é🌲'::text AS g, 'ab'::char(3) AS h, 'xy'::bytea AS i,
          timestamp '2027-03-28 02:30:00.000001' AS j, timestamptz '2027-01-01 12:00+00' AS k, ARRAY[1, NULL] AS l,
          ARRAY[date '2027-01-01'] AS m, '{"a": 1}'::jsonb AS n, time '10:00' AS o, NULL::int AS p, ARRAY[1.5]::numeric(3, 1)[] AS q""");
    assertThat(typesAndValues("kinds"))
        .containsExactly(
            "boolean true",
            "smallint 1",
            "bigint 9007199254740993",
            "float 1.5",
            "double NaN",
            "decimal(38,18) 1.250000000000000000",
            "string 1" + "0".repeat(40),
            "string é🌲",
            "string ab ",
            "binary xy",
            "timestamp 2027-03-28 02:30:00.000001",
            "timestamp 2027-01-01 14:00:00",
            "array<int> [1, null]",
            "array<date> [2027-01-01]",
            "string {\"a\": 1}",
            "string 10:00:00",
            "int null",
            "array<decimal(3,1)> [1.5]");
    for (String value :
        List.of(
            "'infinity'::date",
            "'-infinity'::timestamptz",
            "1e30",
            "'NaN'::numeric",
            "ARRAY[[1], [2]]")) {
      assertFails(
          () -> rows(query("SELECT " + value + " AS odd")),
          ErrorCode.CONNECTION_FAILED,
          "column odd");
    }
  }
}
