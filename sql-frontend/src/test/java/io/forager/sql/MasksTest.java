package io.forager.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.metastore.MetastoreServer;
import io.forager.scan.TableScan;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each way by which a hidden row or value could reach a reader. Ann sees the rows of regions eu and
 * uk, less those marked secret, and no ssn; whatever she must not see holds the word "hidden".
 */
class MasksTest {
  private static final String STAFF =
      """
      SELECT i::INT AS id, i % 5 = 0 AS secret, ['eu', 'uk', 'hidden'][i % 3 + 1] AS region,
        CASE WHEN secret OR region = 'hidden' THEN 'hidden ' || i % 7 ELSE (i % 7)::STRING END AS code,
        [code] AS codes, 'hidden-' || i % 50 AS ssn, CASE WHEN code LIKE 'h%' THEN 9000 ELSE i % 90 END::INT AS pay
      FROM range(30000) r(i)""";
  private static final String COLUMNS =
      "id INT, secret BOOLEAN, code STRING, codes ARRAY<STRING>, ssn STRING, pay INT";

  @TempDir static Path folder;
  private static final List<Warehouse> warehouses = new ArrayList<>();
  private static MetastoreServer server;
  private static Connection duckdb;
  private static Session admin;
  private static Session ann;
  private static Session bob;

  @BeforeAll
  static void open() throws SQLException {
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
    duckdb.createStatement().execute("CREATE TABLE stored AS " + STAFF);
    duckdb
        .createStatement()
        .execute(
            "CREATE VIEW staff AS SELECT * REPLACE ('*' || right(ssn, 1) AS ssn) FROM stored WHERE region <> 'hidden' AND NOT secret");
    server = MetastoreServer.builder(folder.resolve("home")).port(0).start();
    admin = new Session(warehouse("admin"));
    run(
        admin,
        """
        CREATE USER ann; CREATE USER bob; CREATE GROUP hr; CREATE GROUP Payroll;
        ALTER GROUP payroll ADD USER bob; ALTER GROUP hr ADD GROUP payroll;
        CREATE FUNCTION may_see(region STRING, secret BOOLEAN, other STRING)
          RETURN is_account_group_member('HR') OR (region IN ('eu', other) AND NOT secret);
        CREATE FUNCTION last_digit(ssn STRING)
          RETURN if(is_account_group_member('hr'), ssn, '*' || right(ssn, 1))""");
    staff("staff");
    run(
        admin,
        """
        ALTER TABLE staff SET ROW FILTER may_see ON (region, secret, 'uk');
        ALTER TABLE staff ALTER COLUMN ssn SET MASK last_digit""");
    ann = new Session(warehouse("ann"));
    bob = new Session(warehouse("bob"));
  }

  @AfterAll
  static void close() throws SQLException {
    warehouses.forEach(Warehouse::close);
    server.close();
    duckdb.close();
  }

  @Test
  void queriesSeeTheFilteredAndMaskedRows() throws SQLException {
    for (String query :
        List.of(
            "SELECT count(*), min(pay), max(pay), max(ssn), count(DISTINCT ssn), max(region) FROM staff",
            "SELECT id, ssn FROM staff WHERE id < 20 ORDER BY ssn, id",
            "SELECT count(*) FROM staff WHERE ssn = 'hidden-1' OR ssn > 'a' OR pay > 100 OR secret",
            "SELECT count(*) FROM staff WHERE ssn = '*1' AND region = 'uk' AND code LIKE '3%'",
            "SELECT count(*) FROM staff WHERE region = 'hidden'",
            "SELECT count(*) FROM staff a JOIN (VALUES ('hidden-1'), ('*2')) v(s) ON ssn = s",
            "SELECT count(*), count(b.id) FROM range(100) r(n) LEFT JOIN staff b ON b.id = n",
            "SELECT count(*) FROM range(100) r(n) WHERE n NOT IN (SELECT id FROM staff WHERE pay + 1 > 9)",
            "SELECT id, rank() OVER (PARTITION BY ssn ORDER BY pay, id) FROM staff ORDER BY id LIMIT 30")) {
      assertThat(lines(ann, query)).as(query).isEqualTo(Rows.lines(Rows.values(duckdb, query)));
    }
    assertThat(lines(bob, "SELECT count(*), max(ssn), session_user() FROM staff"))
        .containsExactly("30000 | hidden-9 | bob");
    assertThat(lines(admin, "SELECT count(*) FROM staff")).containsExactly("16000");
  }

  @Test
  void aConditionThatCanFailNeverMeetsAHiddenRow() throws SQLException {
    run(
        admin,
        "CREATE VIEW reach AS SELECT * FROM VALUES ('ann', 'eu'), ('ann', 'uk'), ('bob', 'hidden') t(who, region)");
    staff("looked_up");
    run(
        admin,
        """
        CREATE FUNCTION reaches(r STRING, secret BOOLEAN)
          RETURN NOT secret AND EXISTS (SELECT 1 FROM reach WHERE who = session_user() AND region = r);
        ALTER TABLE looked_up SET ROW FILTER reaches ON (region, secret)""");
    Set<Object> seen = ConcurrentHashMap.newKeySet();
    Session spy = new Session(warehouse("ann"));
    spy.register(
        "spy",
        List.of(DataType.STRING),
        DataType.BOOLEAN,
        values -> seen.add(values.get(0)) || !seen.isEmpty());
    for (String table : List.of("staff", "looked_up")) {
      for (String query :
          List.of(
              "SELECT count(*) FROM %s WHERE CAST(code AS INT) >= 0 AND 1 / (pay - 9000) < 0",
              "SELECT count(*) FROM %s WHERE spy(code) AND spy(region) AND spy(upper(code))",
              "SELECT count(*) FROM %s WHERE if(region = 'hidden', raise_error(region), 1) = 1",
              "SELECT count(spy(c)) FROM (SELECT lower(code) AS c FROM %s)",
              "SELECT count(*) FROM %s WHERE exists(codes, c -> spy(c) AND spy(code))",
              "SELECT count(*) FROM %s LATERAL VIEW explode(codes) e AS c WHERE spy(c)",
              "SELECT count(*) FROM %s JOIN range(7) r ON CAST(code AS INT) = r.id AND spy(code)",
              "SELECT count(*) FROM %s WHERE pay < 100 OR code LIKE 'h\\\\idden' AND false")) {
        assertThat(lines(spy, query.formatted(table))).as(query).containsExactly("16000");
      }
    }
    assertThat(lines(spy, "SELECT count(*) FROM staff WHERE spy(ssn)")).containsExactly("16000");
    assertThat(seen)
        .contains("eu", "3", "*1")
        .noneMatch(value -> value.toString().toLowerCase(Locale.ROOT).contains("hidden"));
    assertThat(
            lines(
                spy, "SELECT count(*) FROM looked_up WHERE pay = 9000 AND code LIKE 'h\\\\idden'"))
        .containsExactly("0");
  }

  @Test
  void errorsShowNoHiddenValue() throws SQLException, IOException {
    staff("broken");
    run(
        admin,
        """
        CREATE FUNCTION as_number(s STRING) RETURN CAST(s AS INT);
        CREATE FUNCTION by_number(s STRING) RETURN CAST(s AS INT) IN (SELECT id FROM range(100000000));
        ALTER TABLE broken ALTER COLUMN ssn SET MASK as_number""");
    assertThat(failure(ann, "SELECT max(ssn) FROM broken", ErrorCode.INVALID_CAST))
        .contains("details are withheld");
    assertThat(lines(ann, "SELECT max(id) FROM broken")).containsExactly("29999");
    run(admin, "ALTER TABLE broken SET ROW FILTER by_number ON (code)");
    failure(ann, "SELECT max(id) FROM broken", ErrorCode.INVALID_CAST);
    assertThat(failure(ann, "SELECT CAST(ssn AS INT) FROM staff", ErrorCode.INVALID_CAST))
        .contains("'*");

    run(admin, "ALTER TABLE broken SET ROW FILTER may_see ON (NULL, secret, NULL)");
    assertThat(lines(ann, "SELECT count(*) FROM broken")).containsExactly("0");
    Files.writeString(folder.resolve("broken/region=hidden/torn.parquet"), "no Parquet file");
    run(admin, "ALTER TABLE broken SET ROW FILTER may_see ON (code, secret, '1')");
    failure(ann, "SELECT count(*) FROM broken", ErrorCode.FILE_CORRUPT);
    failure(ann, "EXPLAIN SELECT 1 FROM broken JOIN range(9) USING (id)", ErrorCode.FILE_CORRUPT);
  }

  @Test
  void plansDoNotDependOnHiddenValues() {
    assertThat(lines(ann, "EXPLAIN SELECT ssn FROM staff WHERE pay > 100"))
        .containsExactly("Scan default.staff [ssn] where pay > 100");
    assertThat(lines(ann, "EXPLAIN ANALYZE SELECT id FROM staff WHERE pay > 100").get(0))
        .matches(".*\\(0 rows, [\\d.]+ ms\\)");
    assertThat(lines(bob, "EXPLAIN ANALYZE SELECT id FROM staff WHERE region = 'eu'").get(0))
        .contains("read 1 of 3 partitions, 1 of 1 files");
    for (int rows = 1; rows < 100_000; rows *= 3) {
      String join =
          "EXPLAIN SELECT 1 FROM staff s JOIN range(" + rows + ") r ON s.id = r.id WHERE pay > ";
      assertThat(lines(ann, join + "1000").toString().replace("> 1000", "> 9999"))
          .isEqualTo(lines(ann, join + "9999").toString());
    }
    Control control = new Control();
    try (Result result =
        ann.execute(SqlText.of("SELECT count(*) FROM staff WHERE pay > 100"), List.of(), control)) {
      assertThat(Rows.lines(Rows.values(result))).containsExactly("0");
      assertThat(control.bytesFound()).isZero();
    }
  }

  @Test
  void harmlessConditionsStillPrune() throws SQLException, IOException {
    staff("pruned");
    run(admin, "ALTER TABLE pruned SET ROW FILTER may_see ON (region, secret, 'uk')");
    Files.writeString(folder.resolve("pruned/region=uk/torn.parquet"), "no Parquet file");
    assertThat(lines(ann, "SELECT count(*) FROM pruned WHERE region = 'eu'"))
        .containsExactly("8000");
    failure(ann, "SELECT count(*) FROM pruned", ErrorCode.FILE_CORRUPT);
  }

  @Test
  void listingsShowNoStatisticsOrHiddenPartitions() throws SQLException {
    staff("counted");
    run(
        admin,
        """
        ANALYZE TABLE counted COMPUTE STATISTICS FOR ALL COLUMNS;
        ALTER TABLE counted SET TBLPROPERTIES ('numRows' = '30000', 'spark.sql.statistics.colStats.pay.max' = '9000');
        ALTER TABLE counted SET ROW FILTER may_see ON (region, secret, 'uk');
        GRANT MODIFY ON TABLE counted TO ann""");
    for (String listing :
        List.of(
            "DESCRIBE FORMATTED counted",
            "DESCRIBE FORMATTED counted pay",
            "SHOW TBLPROPERTIES counted",
            "SHOW CREATE TABLE counted",
            "SHOW TABLE EXTENDED LIKE 'counted'",
            "SELECT * FROM information_schema.partitions WHERE table_name = 'counted'")) {
      assertThat(
              lines(ann, listing)
                  .toString()
                  .replace(folder.toString(), "")
                  .replaceAll("lastDdlTime\\W+\\d+", ""))
          .as(listing)
          .doesNotContain("hidden", "30000", "9000", "bytes");
    }
    assertThat(lines(ann, "SHOW PARTITIONS counted")).containsExactly("region=eu", "region=uk");
    assertThat(lines(ann, "SHOW PARTITIONS counted PARTITION (region = 'hidden')")).isEmpty();
    assertThat(lines(bob, "SHOW PARTITIONS counted")).hasSize(3);
    for (String value : List.of("'hidden'", "'nowhere'")) {
      for (String probe :
          List.of(
              "DESCRIBE FORMATTED counted PARTITION (region = %s)",
              "ALTER TABLE counted ADD PARTITION (region = %s)",
              "ALTER TABLE counted DROP PARTITION (region = %s)",
              "ALTER TABLE counted PARTITION (region = %s) RENAME TO PARTITION (region = 'eu2')")) {
        failure(ann, probe.formatted(value), ErrorCode.PERMISSION_DENIED);
      }
    }
    failure(ann, "ANALYZE TABLE counted COMPUTE STATISTICS", ErrorCode.INVALID_OPERATION);
    failure(ann, "SELECT input_file_name() FROM counted", ErrorCode.UNSUPPORTED);
  }

  @Test
  void viewsAndCopiesHoldWhatTheirReaderSees() {
    run(bob, "CREATE VIEW everyone AS SELECT ssn, region FROM staff");
    run(ann, "CREATE TABLE copied AS SELECT ssn, region FROM staff");
    run(
        admin,
        "CREATE SCHEMA main.reports; GRANT USE CATALOG ON CATALOG main TO users; GRANT ALL PRIVILEGES ON SCHEMA main.reports TO users");
    run(bob, "CREATE VIEW main.reports.owned AS SELECT ssn, region FROM hive.default.staff");
    for (String source : List.of("everyone", "copied", "main.reports.owned")) {
      assertThat(lines(ann, "SELECT count(*), max(ssn), count(DISTINCT region) FROM " + source))
          .containsExactly("16000 | *9 | 2");
    }
  }

  @Test
  void viewsAndFunctionsOfAnotherOwnerHideWhatTheyLeaveOut() throws SQLException {
    run(
        admin,
        "CREATE SCHEMA main.closed; GRANT USE CATALOG ON CATALOG main TO users; GRANT USE SCHEMA ON SCHEMA main.closed TO users");
    create("main.closed.rows");
    run(
        admin,
        """
        CREATE VIEW main.closed.some AS SELECT id, code, region FROM main.closed.rows
          WHERE id IN (SELECT id FROM main.closed.rows WHERE pay < (SELECT max(pay) FROM main.closed.rows));
        CREATE FUNCTION main.closed.code_of(n INT)
          RETURN SELECT code FROM main.closed.rows WHERE id = n AND id IN (SELECT id FROM main.closed.rows WHERE pay < 100);
        CREATE VIEW main.closed.failing AS SELECT (SELECT max(CAST(ssn AS INT)) FROM main.closed.rows) AS n;
        GRANT SELECT ON VIEW main.closed.some TO ann;
        GRANT SELECT ON VIEW main.closed.failing TO ann;
        GRANT EXECUTE ON FUNCTION main.closed.code_of TO ann""");
    assertThat(lines(ann, "SELECT count(*) FROM main.closed.some WHERE CAST(code AS INT) >= 0"))
        .containsExactly("16000");
    assertThat(
            lines(
                ann,
                "SELECT count(*) FROM main.closed.some JOIN range(6) r USING (id) WHERE region = 'uk'"))
        .containsExactly("2");
    assertThat(lines(ann, "EXPLAIN SELECT id FROM main.closed.some WHERE id = 1"))
        .containsExactly("Scan main.closed.some [id] where id = 1");
    assertThat(
            lines(
                ann,
                "SELECT id FROM range(6) WHERE CAST(main.closed.code_of(id) AS INT) > 1 ORDER BY id"))
        .containsExactly("3", "4");
    failure(ann, "SELECT * FROM main.closed.failing", ErrorCode.INVALID_CAST);
    assertThat(
            catchThrowableOfType(
                ForagerException.class, () -> lines(admin, "SELECT * FROM main.closed.failing")))
        .hasMessageContaining("hidden-");
  }

  @Test
  void noOtherWayLeadsToTheFiles() {
    String location = folder.resolve("staff").toString();
    for (String statement :
        List.of(
            "SELECT * FROM parquet.`%s`",
            "SELECT * FROM parquet.`%s/../staff/region=eu`",
            "CREATE EXTERNAL TABLE twin (ssn STRING) LOCATION '%s/region=eu'",
            "CREATE TABLE twin LIKE staff LOCATION '%s'")) {
      failure(ann, statement.formatted(location), ErrorCode.PERMISSION_DENIED);
    }
    TableScan scan = warehouse("ann").table("default", "staff").scan();
    for (Runnable read : List.<Runnable>of(scan::batches, scan::splits)) {
      assertThat(catchThrowableOfType(ForagerException.class, read::run))
          .hasMessageContaining("row filter or mask");
    }
  }

  @Test
  void anOlderTableOnTheSameFolderIsClosedToo() throws SQLException {
    staff("younger");
    run(
        admin,
        "CREATE EXTERNAL TABLE older (ssn STRING) LOCATION '"
            + folder.resolve("younger/region=eu")
            + "'");
    assertThat(lines(ann, "SELECT count(*) FROM older")).containsExactly("10000");
    run(admin, "ALTER TABLE younger ALTER COLUMN ssn SET MASK last_digit");
    failure(ann, "SELECT max(ssn) FROM older", ErrorCode.PERMISSION_DENIED);
  }

  @Test
  void aRemoteReaderIsSentToTheGateway() {
    run(admin, "CREATE TABLE plain (ssn STRING); GRANT SELECT ON TABLE staff TO users");
    TableName staff = TableName.of("default", "staff");
    Table known = admin.catalog().table(staff);
    try (Catalog remote = Catalogs.connect(server.uri(), Map.of())) {
      Table plain = remote.table(TableName.of("default", "plain"));
      for (Runnable call :
          List.<Runnable>of(
              () -> remote.table(staff),
              () -> remote.partitionNames(staff),
              () -> remote.partitions(known, Map.of()),
              () -> remote.columnStatistics(staff, List.of("region=eu"), List.of("pay")),
              () -> remote.alterTable(staff, known.withParameters(Map.of()), false))) {
        assertThat(catchThrowableOfType(ForagerException.class, call::run))
            .hasMessageContaining("PERMISSION_DENIED")
            .hasMessageNotContaining(folder.toString());
      }
      Table forged = plain.withParameters(known.parameters());
      assertThat(
              catchThrowableOfType(
                  ForagerException.class, () -> remote.alterTable(plain.name(), forged, false)))
          .hasMessageContaining("change only by ALTER TABLE");
      assertThat(
              catchThrowableOfType(
                  ForagerException.class,
                  () -> remote.createTable(forged.withName(TableName.of("default", "forged")))))
          .hasMessageContaining("gateway");
    }
  }

  @Test
  void onlyItsManagersChangeAPolicy() throws SQLException {
    staff("kept");
    run(
        admin,
        "ALTER TABLE kept ALTER COLUMN ssn SET MASK last_digit; GRANT MODIFY ON TABLE kept TO ann");
    for (String change :
        List.of(
            "ALTER TABLE kept ALTER COLUMN ssn DROP MASK",
            "ALTER TABLE kept RENAME COLUMN ssn TO plain",
            "ALTER TABLE kept SET TBLPROPERTIES ('parquet.column.index.access' = 'true')",
            "CREATE OR REPLACE FUNCTION last_digit(s STRING) RETURN s",
            "DROP FUNCTION last_digit",
            "SELECT last_digit('1')")) {
      failure(ann, change, ErrorCode.PERMISSION_DENIED);
    }
    for (String change :
        List.of(
            "ALTER TABLE kept UNSET TBLPROPERTIES ('forager.policy.mask.ssn')",
            "ALTER TABLE kept SET TBLPROPERTIES ('forager.policy.filter' = 'hive/default/may_see')",
            "ALTER TABLE kept RENAME COLUMN ssn TO plain",
            "DROP FUNCTION last_digit")) {
      failure(admin, change, ErrorCode.INVALID_OPERATION);
    }
    run(admin, "ALTER TABLE kept RENAME TO renamed; RESTORE METADATA OF renamed TO VERSION 1");
    assertThat(lines(ann, "SELECT max(ssn) FROM renamed")).containsExactly("*9");
    run(admin, "DROP TABLE renamed; UNDROP TABLE renamed");
    assertThat(lines(ann, "SELECT max(ssn) FROM renamed")).containsExactly("*9");
    run(admin, "ALTER TABLE renamed ALTER COLUMN ssn DROP MASK");
    assertThat(lines(ann, "SELECT max(ssn) FROM renamed")).containsExactly("hidden-9");
  }

  @Test
  void declaresPoliciesWithATableAndKeepsThemThroughReplace() {
    run(
        admin,
        """
        CREATE FUNCTION rounded(n BIGINT, step INT, open BOOLEAN) RETURN if(open, n, n DIV step * step);
        CREATE TABLE made (n INT MASK rounded USING COLUMNS (10, open) COMMENT 'pay', open BOOLEAN, area STRING)
          WITH ROW FILTER may_see ON (area, false, 'a/b=%');
        INSERT INTO made VALUES (15, true, 'eu'), (27, false, 'a/b=%'), (39, true, 'us');
        GRANT SELECT ON TABLE made TO ann""");
    assertThat(lines(ann, "SELECT n FROM made ORDER BY n")).containsExactly("15", "20");
    run(
        admin,
        lines(admin, "SHOW CREATE TABLE made").get(0).replace("`made`", "`again`")
            + "; INSERT INTO again VALUES (27, false, 'a/b=%'), (1, true, 'us')");
    assertThat(lines(admin, "SELECT n FROM again")).containsExactly("20");
    run(
        admin,
        "CREATE OR REPLACE TABLE made AS SELECT * FROM VALUES (44, false, 'eu'), (55, true, 'us') t(n, open, area)");
    assertThat(lines(ann, "SELECT n FROM made")).containsExactly("40");
    failure(
        admin,
        "CREATE OR REPLACE TABLE made AS SELECT 1 AS m, true AS open, 'eu' AS area",
        ErrorCode.INVALID_OPERATION);
    failure(admin, "ALTER TABLE made SET ROW FILTER last_digit ON (area)", ErrorCode.TYPE_MISMATCH);
    failure(
        admin,
        "ALTER TABLE made SET ROW FILTER may_see ON (aera, false, '')",
        ErrorCode.COLUMN_NOT_FOUND);
    failure(
        admin, "ALTER TABLE made ALTER COLUMN n SET MASK nothing", ErrorCode.FUNCTION_NOT_FOUND);
    failure(ann, "CREATE TABLE mine (s STRING MASK last_digit)", ErrorCode.PERMISSION_DENIED);
  }

  @Test
  void aPartitionGrantHidesTheOtherPartitions() throws SQLException {
    run(
        admin,
        "CREATE SCHEMA main.hr; GRANT USE CATALOG ON CATALOG main TO users; GRANT USE SCHEMA ON SCHEMA main.hr TO users");
    create("main.hr.parts");
    run(
        admin,
        """
        ANALYZE TABLE main.hr.parts COMPUTE STATISTICS FOR COLUMNS id;
        GRANT SELECT ON TABLE main.hr.parts PARTITION (region = 'eu') TO ann;
        CREATE VIEW main.hr.few AS SELECT n < 10 AS few FROM (SELECT count(*) AS n FROM main.hr.parts);
        GRANT SELECT ON VIEW main.hr.few TO ann""");
    assertThat(
            lines(
                ann,
                "SELECT count(*) FROM main.hr.parts WHERE if(region = 'eu', 1, raise_error(region)) = 1"))
        .containsExactly("10000");
    assertThat(
            lines(ann, "SELECT few, n FROM main.hr.few, (SELECT count(*) AS n FROM main.hr.parts)"))
        .containsExactly("false | 10000");
    assertThat(lines(ann, "SHOW PARTITIONS main.hr.parts")).containsExactly("region=eu");
    assertThat(lines(ann, "SELECT partition_name FROM main.information_schema.partitions"))
        .containsExactly("region=eu");
    assertThat(lines(ann, "EXPLAIN ANALYZE SELECT id FROM main.hr.parts").get(0))
        .contains("1 of 1 partitions");
    assertThat(lines(ann, "DESCRIBE FORMATTED main.hr.parts id")).contains("max | 29997");
    assertThat(lines(ann, "DESCRIBE FORMATTED main.hr.parts").toString()).contains(" 10000 rows");
    failure(ann, "DESCRIBE main.hr.parts PARTITION (region = 'uk')", ErrorCode.PARTITION_NOT_FOUND);
    assertThat(
            warehouse("ann").table(new DatabaseName("main", "hr").table("parts")).scan().splits())
        .singleElement()
        .satisfies(split -> assertThat(split.path()).contains("region=eu"));
  }

  private static void staff(String name) throws SQLException {
    create(name);
    run(admin, "GRANT SELECT ON TABLE " + name + " TO ann, bob");
  }

  private static void create(String name) throws SQLException {
    Path location = folder.resolve(name);
    duckdb
        .createStatement()
        .execute("COPY stored TO '" + location + "' (FORMAT parquet, PARTITION_BY (region))");
    run(
        admin,
        "CREATE EXTERNAL TABLE %1$s (%2$s) PARTITIONED BY (region STRING) LOCATION '%3$s'; MSCK REPAIR TABLE %1$s"
            .formatted(name, COLUMNS, location));
  }

  private static Warehouse warehouse(String user) {
    Warehouse warehouse =
        Warehouse.builder().threads(2).setting("forager.as", user).embedded(folder.resolve("home"));
    warehouses.add(warehouse);
    return warehouse;
  }

  private static void run(Session session, String script) {
    SqlText.split(script).forEach(statement -> Rows.values(session, statement.text()));
  }

  private static List<String> lines(Session session, String query) {
    return Rows.lines(Rows.values(session, query));
  }

  /** The message, after checking that neither it nor a cause shows what the statement does not. */
  private static String failure(Session session, String statement, ErrorCode code) {
    ForagerException failure =
        catchThrowableOfType(ForagerException.class, () -> Rows.values(session, statement));
    assertThat(failure).as(statement).isNotNull();
    assertThat(failure.code()).as("%s: %s", statement, failure).isEqualTo(code);
    for (Throwable cause = failure;
        cause != null && !statement.contains("hidden");
        cause = cause.getCause()) {
      assertThat(cause.getMessage()).as(statement).doesNotContain("hidden");
    }
    return failure.getMessage();
  }
}
