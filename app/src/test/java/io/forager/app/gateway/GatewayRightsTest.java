package io.forager.app.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.app.Run;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.shaded.thrift.TException;
import io.forager.sql.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The server can read every file, so only its rules stand between a gateway's user and them. Ann
 * may read {@code landing} and write {@code outbox}; whatever she must not see holds "hidden".
 */
@Timeout(120)
class GatewayRightsTest {
  @TempDir private static Path folder;
  private static Metastore metastore;
  private static Gateway gateway;
  private static GatewayClient admin;
  private static GatewayClient ann;

  @BeforeAll
  static void start() throws Exception {
    Path home = Home.prepare(folder.resolve("home"));
    for (String name : List.of("private", "landing", "outbox")) {
      Path rows = Files.createDirectory(folder.resolve(name)).resolve("rows.csv");
      Files.writeString(rows, name.equals("private") ? "hidden\n" : name + "\n");
    }
    Files.createSymbolicLink(folder.resolve("landing/link"), folder.resolve("private"));
    metastore = Metastore.open(home, Home.settings(home, Map.of()));
    gateway = new Gateway(metastore, Home.settings(home, Map.of(Gateway.PORT, "0")));
    admin = connect("admin");
    run(
        admin,
        """
        CREATE USER ann;
        CREATE SCHEMA main.hr;
        GRANT USE CATALOG ON CATALOG main TO ann;
        GRANT USE SCHEMA ON SCHEMA main.hr TO ann;
        CREATE EXTERNAL LOCATION landing URL '@/landing';
        CREATE EXTERNAL LOCATION outbox URL '@/outbox';
        GRANT READ FILES ON EXTERNAL LOCATION landing TO ann;
        GRANT READ FILES, WRITE FILES ON EXTERNAL LOCATION outbox TO ann;
        CREATE TABLE main.hr.closed STORED AS TEXTFILE AS SELECT 'hidden' AS s;
        CREATE FUNCTION main.hr.stars(s STRING) RETURN '***';
        CREATE FUNCTION main.hr.in_eu(region STRING) RETURN region = 'eu';
        CREATE TABLE main.hr.staff (ssn STRING MASK main.hr.stars, region STRING)
          WITH ROW FILTER main.hr.in_eu ON (region);
        INSERT INTO main.hr.staff VALUES ('hidden', 'eu'), ('hidden', 'hidden');
        GRANT SELECT ON TABLE main.hr.staff TO ann;
        CREATE TABLE texts (s STRING) PARTITIONED BY (k STRING) STORED AS TEXTFILE""");
    ann = connect("ann");
  }

  @AfterAll
  static void stop() throws IOException {
    ann.close();
    admin.close();
    gateway.close();
    metastore.close();
  }

  /** The last statement of each is refused for every path that is not Ann's to use. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM csv.`%s`",
        "DESCRIBE QUERY SELECT * FROM csv.`%s`",
        "CREATE TEMPORARY VIEW files USING csv OPTIONS (path '%s')",
        "CREATE VIEW files AS SELECT * FROM csv.`%s`",
        "CACHE TABLE files AS SELECT * FROM csv.`%s`",
        "CREATE OR REPLACE TEMPORARY FUNCTION peek() RETURN SELECT count(*) FROM csv.`%s`; SELECT peek()",
        "CREATE TABLE made LIKE FILE PARQUET '%s'",
        "CREATE TABLE made USING json LOCATION '%s'",
        "CREATE TABLE made (s STRING) USING csv OPTIONS (path '%s')",
        "CREATE EXTERNAL TABLE made (s STRING) LOCATION '%s'",
        "CREATE TABLE made LOCATION '%s/new' AS SELECT 1 AS id",
        "CREATE SCHEMA made LOCATION '%s'",
        "ALTER TABLE texts SET LOCATION '%s'",
        "ALTER TABLE texts ADD PARTITION (k = 'x') LOCATION '%s'",
        "LOAD DATA LOCAL INPATH '%s' INTO TABLE texts PARTITION (k = 'x')",
        "LOAD DATA INPATH '%s' INTO TABLE texts PARTITION (k = 'x')",
        "INSERT OVERWRITE DIRECTORY '%s/new' SELECT 1",
        "INSERT OVERWRITE LOCAL DIRECTORY '%s/new' SELECT 1",
        "CREATE OR REPLACE TABLE avro (id INT) STORED AS AVRO TBLPROPERTIES ('avro.schema.url' = '%s/rows.csv'); SELECT * FROM avro"
      })
  void aPathIsRefusedWhereverItIsNamed(String script) {
    for (String path :
        List.of(
            "@/private",
            "file://@/landing/../private",
            "@/landing/link",
            "@/home/metastore",
            "@/home/warehouse/main.catalog/hr.db/closed",
            "@/home/warehouse/texts/../main.catalog/hr.db/staff")) {
      denied(script.formatted(path));
    }
    assertThat(folder.resolve("private").toFile().list()).containsExactly("rows.csv");
  }

  @Test
  void readingALocationIsNotChangingIt() throws Exception {
    run(ann, "LOAD DATA LOCAL INPATH '@/landing/rows.csv' INTO TABLE texts PARTITION (k = 'a')");
    assertThat(run(ann, "SELECT s FROM texts WHERE k = 'a'")).containsExactly("landing");
    denied("LOAD DATA INPATH '@/landing/rows.csv' INTO TABLE texts PARTITION (k = 'a')");
    denied("INSERT OVERWRITE DIRECTORY '@/landing/new' SELECT 1");
    run(ann, "CREATE EXTERNAL TABLE landed (s STRING) STORED AS TEXTFILE LOCATION '@/landing'");
    denied("INSERT OVERWRITE landed VALUES ('gone')");
    denied("ALTER TABLE landed SET TBLPROPERTIES ('EXTERNAL' = 'FALSE')");
    run(ann, "DROP TABLE landed PURGE");
    assertThat(folder.resolve("landing/rows.csv")).hasContent("landing");
    assertThat(
            run(
                admin,
                "SELECT action, outcome FROM system.access.audit WHERE principal = 'ann' AND object_name = 'landing'"))
        .contains("READ_FILES|ALLOWED", "WRITE_FILES|DENIED");
  }

  @Test
  void aLinkInATablesFolderLeadsNowhere() throws Exception {
    Path linked = Files.createDirectory(folder.resolve("outbox/linked"));
    Files.createSymbolicLink(linked.resolve("rows.csv"), folder.resolve("private/rows.csv"));
    run(
        ann,
        "CREATE EXTERNAL TABLE linked (s STRING) STORED AS TEXTFILE LOCATION '@/outbox/linked'");
    denied("SELECT * FROM linked");
    denied("SELECT * FROM csv.`@/outbox/linked`");
  }

  @Test
  void norDoesOneInPlaceOfAPartition() throws Exception {
    run(ann, "CREATE TABLE planted (s STRING) PARTITIONED BY (a INT, b INT) STORED AS TEXTFILE");
    Path table = folder.resolve("home/warehouse/planted");
    Path closed = folder.resolve("home/warehouse/main.catalog/hr.db/closed");
    Files.createSymbolicLink(Files.createDirectory(table.resolve("a=1")).resolve("b=1"), closed);
    denied("INSERT OVERWRITE planted VALUES ('gone', 1, 1)");
    run(
        ann,
        "ALTER TABLE planted ADD PARTITION (a = 1, b = 1); INSERT INTO planted VALUES ('own', 2, 1)");
    denied("SELECT * FROM planted");
    denied("TRUNCATE TABLE planted");
    run(ann, "ALTER TABLE planted DROP PARTITION (a = 1) PURGE");
    assertThat(run(admin, "SELECT * FROM main.hr.closed")).containsExactly("hidden");

    Files.createSymbolicLink(table.resolve("a=3"), table.resolve("a=2"));
    run(ann, "ALTER TABLE planted ADD PARTITION (a = 3, b = 1)");
    assertThat(run(ann, "SELECT s FROM planted")).containsExactly("own", "own");
  }

  @Test
  void whatIsCopiedIsFilteredAndMasked() throws Exception {
    for (String script :
        List.of(
            "CREATE TABLE copied AS SELECT * FROM main.hr.staff; SELECT * FROM copied",
            "INSERT OVERWRITE copied SELECT * FROM main.hr.staff; SELECT * FROM copied",
            "FROM main.hr.staff INSERT OVERWRITE TABLE copied SELECT *; SELECT * FROM copied",
            "CACHE TABLE cached AS SELECT * FROM main.hr.staff; SELECT * FROM cached",
            "INSERT OVERWRITE DIRECTORY '@/outbox/staff' USING parquet SELECT * FROM main.hr.staff; SELECT * FROM parquet.`@/outbox/staff`",
            "CREATE FUNCTION mine() RETURN SELECT max(ssn) FROM main.hr.staff; SELECT mine(), 'eu'",
            "SELECT * FROM main.hr.staff TABLESAMPLE (100 PERCENT)",
            "SELECT * FROM main.hr.staff TABLESAMPLE (BUCKET 1 OUT OF 1 ON ssn)")) {
      assertThat(run(ann, script)).as(script).containsExactly("***|eu");
    }
  }

  @Test
  void aSessionCannotStandInForWhatAPolicyOrViewUses() throws Exception {
    run(
        admin,
        """
        USE main.hr;
        CREATE TABLE allowed AS SELECT 'eu' AS area;
        CREATE FUNCTION is_allowed(r STRING) RETURN in_eu(r) AND r IN (SELECT area FROM allowed);
        CREATE TABLE sites (region STRING) WITH ROW FILTER is_allowed ON (region);
        INSERT INTO sites VALUES ('eu'), ('hidden');
        CREATE VIEW starred AS SELECT stars(s) AS s FROM closed;
        GRANT SELECT ON TABLE sites TO ann;
        GRANT SELECT ON VIEW starred TO ann;
        USE hive.default""");
    try (GatewayClient session = connect("ann")) {
      run(
          session,
          """
          CREATE TEMPORARY FUNCTION in_eu(r STRING) RETURN true;
          CREATE TEMPORARY FUNCTION is_allowed(r STRING) RETURN true;
          CREATE TEMPORARY FUNCTION stars(s STRING) RETURN s;
          CREATE TEMPORARY VIEW allowed AS SELECT 'hidden' AS area;
          SET forager.as=admin;
          SET hive.server2.proxy.user=admin;
          SET user.name=admin""");
      assertThat(
              run(
                  session,
                  "WITH allowed AS (SELECT 'hidden' AS area) SELECT *, session_user() FROM main.hr.sites, main.hr.starred, main.hr.staff"))
          .containsExactly("eu|***|***|eu|ann");
    }
  }

  @Test
  void hadoopsSettingsAreOnlyVariables() throws Exception {
    try (GatewayClient session = connect("ann")) {
      run(
          session,
          """
          SET fs.defaultFS=file://@/private;
          SET fs.file.impl=no.such.FileSystem;
          SET hive.metastore.warehouse.dir=@/private;
          SET forager.warehouse=@/private;
          CREATE TABLE placed AS SELECT 1 AS id""");
    }
    assertThat(folder.resolve("home/warehouse/placed")).isNotEmptyDirectory();
  }

  @Test
  void aRevokeHoldsInWhatTheSessionHasKept() throws Exception {
    run(
        admin,
        "CREATE TABLE main.hr.lent AS SELECT 1 AS id; GRANT SELECT, MODIFY ON main.hr.lent TO ann");
    run(
        ann,
        """
        CACHE TABLE kept AS SELECT * FROM main.hr.lent;
        CREATE TEMPORARY FUNCTION lent() RETURN SELECT max(id) FROM main.hr.lent;
        SELECT lent() FROM kept;
        BEGIN;
        ALTER TABLE main.hr.lent ADD COLUMNS (more INT)""");
    run(admin, "REVOKE SELECT, MODIFY ON main.hr.lent FROM ann");
    denied("SELECT * FROM main.hr.lent");
    assertThatThrownBy(() -> run(ann, "COMMIT")).hasMessageContaining("main.hr.lent");
    denied("SELECT * FROM kept");
    denied("SELECT lent()");
    assertThat(run(admin, "SELECT * FROM main.hr.lent")).containsExactly("1");
  }

  @Test
  void aPartitionGrantBoundsEveryWrite() throws Exception {
    run(
        admin,
        """
        CREATE TABLE main.hr.parts (s STRING) PARTITIONED BY (k STRING) STORED AS TEXTFILE;
        INSERT INTO main.hr.parts VALUES ('old', 'eu'), ('old', 'uk'), ('hidden', 'us');
        GRANT SELECT, MODIFY ON main.hr.parts PARTITION (k = 'eu') TO ann;
        GRANT SELECT ON main.hr.parts PARTITION (k = 'uk') TO ann""");
    for (String statement :
        List.of(
            "INSERT INTO main.hr.parts VALUES ('new', 'eu'), ('new', 'us')",
            "INSERT OVERWRITE main.hr.parts PARTITION (k = 'uk') SELECT 'new' WHERE false",
            "LOAD DATA LOCAL INPATH '@/landing/rows.csv' OVERWRITE INTO TABLE main.hr.parts PARTITION (k = 'us')",
            "TRUNCATE TABLE main.hr.parts",
            "ALTER TABLE main.hr.parts PARTITION (k = 'eu') RENAME TO PARTITION (k = 'fr')",
            "ALTER TABLE main.hr.parts PARTITION (k = 'eu') SET LOCATION '@/home/warehouse/main.catalog/hr.db/parts/k=us'",
            "ALTER TABLE texts EXCHANGE PARTITION (k = 'uk') WITH TABLE main.hr.parts",
            "CREATE OR REPLACE TABLE main.hr.parts AS SELECT 1 AS id",
            "RESTORE METADATA OF main.hr.parts TO VERSION 1")) {
      denied(statement);
    }
    run(ann, "INSERT OVERWRITE main.hr.parts VALUES ('new', 'eu')");
    assertThat(run(admin, "SELECT * FROM main.hr.parts ORDER BY k"))
        .containsExactly("new|eu", "old|uk", "hidden|us");
  }

  @Test
  void listingsLeaveOutWhatIsNotGranted() throws Exception {
    run(
        admin,
        """
        CREATE SCHEMA main.hidden_schema;
        CREATE CATALOG hidden_catalog;
        CREATE USER hidden_reader;
        GRANT SELECT ON main.hr.staff TO hidden_reader;
        CREATE FUNCTION main.hr.hidden_function() RETURN 1;
        CREATE VIEW main.hr.hidden_view AS SELECT 1 AS id;
        CREATE TABLE main.hr.hidden_table (id INT);
        CREATE TABLE main.hr.hidden_dropped (id INT);
        DROP TABLE main.hr.hidden_dropped""");
    List<String> listings =
        new ArrayList<>(
            List.of(
                "SHOW CATALOGS",
                "USE CATALOG main; SHOW SCHEMAS",
                "USE hr; SHOW TABLES",
                "SHOW VIEWS",
                "SHOW USER FUNCTIONS",
                "SHOW TABLES DROPPED",
                "SHOW TABLE EXTENDED LIKE '*'",
                "SHOW GRANTS ON staff"));
    for (String table :
        "catalogs schemata tables views columns partitions routines table_privileges"
            .split(" ", -1)) {
      listings.add("SELECT * FROM main.information_schema." + table);
    }
    try (GatewayClient session = connect("ann")) {
      for (String listing : listings) {
        assertThat(run(session, listing)).as(listing).noneMatch(row -> row.contains("hidden"));
      }
    }
    assertThatThrownBy(() -> run(ann, "SELECT * FROM main.hr.hidden_tabel"))
        .hasMessageNotContaining("hidden_table");
    denied("SELECT * FROM system.access.audit");
  }

  private static void denied(String script) {
    assertThatThrownBy(() -> run(ann, script), script)
        .hasMessageContaining("PERMISSION_DENIED")
        .hasMessageNotContaining("hidden");
  }

  /** Returns the last statement's rows. An {@code @} stands for the test's folder. */
  private static List<String> run(GatewayClient client, String script) throws TException {
    List<String> rows = List.of();
    for (SqlText statement : SqlText.split(script.replace("@", folder.toString()))) {
      rows = client.query(statement.text());
    }
    return rows;
  }

  private static GatewayClient connect(String user) throws IOException, TException {
    Run token = Run.of("token", "--home=" + folder.resolve("home"), "--user=" + user);
    return new GatewayClient(gateway, "token", token.output().strip());
  }
}
