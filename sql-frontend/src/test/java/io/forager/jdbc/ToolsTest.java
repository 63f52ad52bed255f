package io.forager.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.forager.catalog.DataType;
import io.forager.sql.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import sqlline.SqlLine;

/** What database tools and frameworks ask of a driver. */
class ToolsTest extends JdbcFixture {
  @Test
  void listsKeys() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE shop.shelves (room INT, bay INT, CONSTRAINT place PRIMARY KEY (room, bay))");
      statement.execute(
          "CREATE TABLE stock (r INT, b INT, CONSTRAINT sits FOREIGN KEY (r, b) REFERENCES shop.shelves (room, bay))");
    }
    DatabaseMetaData catalog = connection.getMetaData();
    assertThat(
            rows(
                catalog.getPrimaryKeys(null, null, "SHELVES"), "COLUMN_NAME", "KEY_SEQ", "PK_NAME"))
        .containsExactly("bay|2|place", "room|1|place");
    for (var keys :
        List.of(
            catalog.getImportedKeys("hive", "default", "stock"),
            catalog.getExportedKeys("hive", "shop", "shelves"),
            catalog.getCrossReference(null, "shop", "shelves", null, null, "stock"))) {
      assertThat(
              rows(
                  keys,
                  "PKTABLE_NAME",
                  "PKCOLUMN_NAME",
                  "FKTABLE_SCHEM",
                  "FKCOLUMN_NAME",
                  "FK_NAME"))
          .containsExactly("shelves|room|default|r|sits", "shelves|bay|default|b|sits");
    }
    assertThat(rows(catalog.getExportedKeys(null, null, "stock"))).isEmpty();
    assertThat(rows(catalog.getCrossReference(null, "shop", "items", null, null, "stock")))
        .isEmpty();
    assertThat(rows(catalog.getPrimaryKeys(null, "shop", "missing"))).isEmpty();
  }

  @Test
  void listsFunctionsAndSparksColumns() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE FUNCTION shop.sq_area(x INT) RETURN x * x");
      statement.execute(
          "CREATE TABLE found USING parquet LOCATION '" + folder.resolve("items") + "'");
    }
    DatabaseMetaData catalog = connection.getMetaData();
    assertThat(rows(catalog.getFunctions(null, null, "sq%"), "FUNCTION_SCHEM", "FUNCTION_NAME"))
        .containsExactly("null|sqrt", "shop|sq_area");
    assertThat(rows(catalog.getColumns(null, null, "found", null), "COLUMN_NAME"))
        .containsExactly("id", "name", "price", "added");
    assertThat(rows(catalog.getCatalogs(), "TABLE_CAT"))
        .isEqualTo(rows(connection.createStatement().executeQuery("SHOW CATALOGS"), "catalog"));
  }

  @Test
  void translatesEscapes() throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            """
            SELECT {fn CONCAT({fn ucase(a.name)}, '{d 😀}')} AS name, /* {call} */ {fn database()} AS db,
              {fn CONVERT(a.price * 4, SQL_INTEGER)} AS n, {fn WEEK(a.added)} AS week,
              {fn TIMESTAMPADD(SQL_TSI_DAY, ?, {ts '2024-02-28 01:02:03'})} AS later
            FROM {oj shop.items a LEFT OUTER JOIN shop.items b ON a.id = b.id}
            WHERE a.added > {d '2027-01-05'} AND 'a_' LIKE 'a!_' {escape '!'} AND 'b' LIKE '_' {escape '\\'}
            ORDER BY a.id {limit 1 offset 1}""")) {
      query.setInt(1, 1);
      assertThat(rows(query.executeQuery(), "name", "db", "n", "week", "later"))
          .containsExactly("ITEM 6{d 😀}|default|6|1|2024-02-29 01:02:03");
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET d = 7");
      assertThat(rows(statement.executeQuery("SELECT {fn abs(-${d})} AS x"), "x"))
          .containsExactly("7");
      assertThatThrownBy(() -> statement.execute("{call p()}"))
          .hasFieldOrPropertyWithValue("SQLState", "0A000");
      statement.setEscapeProcessing(false);
      assertThatThrownBy(() -> statement.execute("SELECT {fn pi()}"))
          .hasFieldOrPropertyWithValue("SQLState", "42601");
    }
  }

  @Test
  void hasEveryEscapeFunctionThatItClaims() throws SQLException {
    DatabaseMetaData catalog = connection.getMetaData();
    String claimed =
        String.join(
            ",",
            catalog.getNumericFunctions(),
            catalog.getStringFunctions(),
            catalog.getSystemFunctions(),
            catalog.getTimeDateFunctions());
    for (String name : claimed.split(",", -1)) {
      String call = "SELECT {fn " + name + (name.equals("EXTRACT") ? "(YEAR FROM now())}" : "()}");
      try {
        first(call).close();
      } catch (SQLException e) {
        assertThat(e.getSQLState()).as(name).isEqualTo("42804");
      }
    }
  }

  @Test
  void registersJavaFunctionsThroughAPool() throws SQLException {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(1);
      try (Connection pooled = pool.getConnection()) {
        assertThat(pooled.isWrapperFor(Session.class)).isTrue();
        pooled
            .unwrap(Session.class)
            .register(
                "shout", List.of(DataType.STRING), DataType.STRING, values -> values.get(0) + "!");
        assertThat(rows(pooled.createStatement().executeQuery("SELECT shout('a') AS x"), "x"))
            .containsExactly("a!");
      }
    }
  }

  @Test
  void servesSqlLine() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("script.sql"),
            """
            CREATE TABLE shop.tags (id INT PRIMARY KEY, names ARRAY<STRING>);
            !tables items
            !columns items
            !primarykeys tags
            SELECT name, sum(price) AS total FROM shop.items WHERE id < 3
            GROUP BY name ORDER BY name;
            """);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    SqlLine tool = new SqlLine();
    tool.setOutputStream(output);
    tool.setErrorStream(output);
    String[] arguments = {
      "-u",
      url,
      "-n",
      "ada",
      "-p",
      "x",
      "--outputformat=csv",
      "--historyFile=" + folder.resolve("history"),
      "-f",
      script.toString()
    };
    SqlLine.Status status = tool.begin(arguments, InputStream.nullInputStream(), false);
    assertThat(output.toString(StandardCharsets.UTF_8))
        .contains(
            "'hive','shop','items','TABLE','for sale'",
            "'price','3','DECIMAL','9'",
            "'tags','id','1'",
            "'item 2','0.50'")
        .doesNotContain("Error");
    assertThat(status).isEqualTo(SqlLine.Status.OK);
  }
}
