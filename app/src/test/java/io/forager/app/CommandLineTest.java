package io.forager.app;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the demo once, and then the other commands on the home that it leaves. */
class CommandLineTest {
  private static final String VALUES =
      "SELECT 1.50 AS n, '=\"日本\",\\n' AS s, '' AS e, CAST(NULL AS INT) AS z, DATE '2027-01-04' AS a";

  @TempDir private static Path folder;
  private static String home;
  private static Run demo;

  @BeforeAll
  static void runDemo() {
    home = "--home=" + folder.resolve("my home");
    demo = Run.of("demo", home);
  }

  @Test
  void theDemoShowsItsStepsAndTheirResults() {
    assertThat(demo.errors()).isEmpty();
    assertThat(demo.status()).isZero();
    assertThat(demo.output()).contains("thrift://", "dt=2027-01-02", "| Brazil ", "Order[id=");
    assertThat(demo.output())
        .contains("57 rows dropped", "is up to date", "| Customer 10 |", "| ***  |");
  }

  @Test
  void printsEachFormat() {
    assertThat(sql(VALUES, "--format=jsonl").output())
        .isEqualTo(
            "{\"n\":\"1.50\",\"s\":\"=\\\"日本\\\",\\n\",\"e\":\"\",\"z\":null,\"a\":\"2027-01-04\"}\n");
    assertThat(sql(VALUES, "--format=csv").output())
        .isEqualTo("n,s,e,z,a\n1.50,\"=\"\"日本\"\",\n\",\"\",,2027-01-04\n");
    assertThat(sql("SELECT -1 AS n, '=1+1' AS s", "--format=spreadsheet").output())
        .isEqualTo("\uFEFF\"n\",\"s\"\n-1,\"'=1+1\"\n");
    assertThat(sql(VALUES).output())
        .isEqualTo(
            """
            +------+------------+---+------+------------+
            |    n | s          | e |    z | a          |
            +------+------------+---+------+------------+
            | 1.50 | ="日本",\\n |   | NULL | 2027-01-04 |
            +------+------------+---+------+------------+
            """);
  }

  @Test
  void scansWithOptions() {
    Run scan =
        Run.of(
            "scan", "demo.orders", home, "--columns=id, dt", "--where=id = 10001", "--format=csv");
    assertThat(scan).isEqualTo(new Run(0, "id,dt\n10001,2027-01-02\n", ""));
    assertThat(Run.of(home, "scan", "demo.orders", "--limit=5000").output()).hasLineCount(5004);
  }

  @Test
  void runsAScriptUpToItsFirstError() {
    String script = "\uFEFFUSE demo;\r\nSELECT 1 AS a; -- ;\r\nSELECT nothing;\r\nSELECT 2 AS a";
    Run run = Run.withInput(script.getBytes(UTF_8), "sql", home, "--format=jsonl");
    assertThat(run.output()).isEqualTo("{\"a\":1}\n");
    assertFails(run, "nothing", "line 3");
    assertFails(Run.withInput("SELECT 1".getBytes(UTF_16), "sql", home), "UTF-8");
    assertFails(Run.of("sql", home, "-f", "missing.sql"), "no file missing.sql");
  }

  @Test
  void namesAMissingTable() {
    assertFails(sql("SELECT * FROM demo.ordres"), "demo.ordres");
    assertFails(Run.of("scan", "demo.ordres", home), "demo.ordres");
    assertThat(sql("SELECT * FROM demo.ordres", "--verbose").errors()).contains("\tat io.forager");
  }

  @Test
  void namesAnUnreachableMetastore() throws IOException {
    String address;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + closed.getLocalPort();
    }
    assertFails(Run.of("sql", "--metastore=thrift://" + address, "-e", "SHOW TABLES"), address);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders/dt=2027-01-01/part-00000.parquet", "customers/000000_0"})
  void namesATruncatedFile(String name, @TempDir Path table) throws IOException {
    byte[] whole = Files.readAllBytes(folder.resolve("my home/warehouse/demo.db").resolve(name));
    Path cut = Files.write(table.resolve("cut"), Arrays.copyOf(whole, whole.length / 2));
    String format = name.endsWith("parquet") ? "parquet" : "orc";
    assertFails(
        sql(
            "CREATE EXTERNAL TABLE cut_%1$s (id BIGINT) STORED AS %1$s LOCATION '%2$s'; SELECT * FROM cut_%1$s"
                .formatted(format, table)),
        cut.toString());
  }

  @Test
  void namesThePositionOfASyntaxError() {
    assertFails(sql("SELECT id\nFROM demo.orders WHERE = 1"), "line 2", "column 24");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sq",
        "scan",
        "sql -e x -f y",
        "sql --format=xml",
        "sql --threads=0",
        "sql --memory=9t"
      })
  void exitsWithTwoOnWrongUsage(String arguments) {
    Run run = Run.of(arguments.split(" ", -1));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.output()).isEmpty();
    assertThat(run.errors()).startsWith("Error: ").contains("--help");
  }

  private static Run sql(String text) {
    return sql(text, "--format=table");
  }

  private static Run sql(String text, String option) {
    return Run.of("sql", home, option, "-e", text);
  }

  private static void assertFails(Run run, String... named) {
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).startsWith("Error: ").contains(named).doesNotContain("Exception");
    assertThat(run.errors().lines()).hasSizeLessThan(6);
  }
}
