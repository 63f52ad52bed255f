package io.forager.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Column;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java writer, and through it the write operator, in a budget that makes it spill. */
class TableWriterTest {
  enum State {
    NEW,
    PAID
  }

  record Address(String city, Optional<Integer> zip) {}

  record Order(
      long id,
      BigDecimal amount,
      State orderState,
      List<Address> addresses,
      Instant placedAt,
      LocalDate dt) {}

  private static Warehouse warehouse;

  @BeforeAll
  static void open(@TempDir Path home) {
    warehouse =
        Warehouse.builder()
            .threads(3)
            .memory(8 << 20)
            .zone(ZoneId.of("Asia/Kolkata"))
            .embedded(home);
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @Test
  void recordsRowsAndBatchesAppearOnlyAtTheCommit() {
    String columns =
        "id bigint|amount decimal(9,2)|order_state string|addresses array<struct<city:string,zip:int>>|placed_at timestamp";
    WarehouseTable orders = create("orders", columns, "dt date", Bucketing.NONE, Map.of());
    LocalDate day = LocalDate.of(2027, 1, 4);
    Order first =
        new Order(
            1,
            new BigDecimal("2.50"),
            State.PAID,
            List.of(new Address("Oslo", Optional.empty())),
            Instant.ofEpochSecond(5),
            day);
    Order second = new Order(2, new BigDecimal("3.00"), State.NEW, null, null, day.plusDays(1));
    try (TableWriter writer = orders.append()) {
      writer.add(first);
      assertThatThrownBy(() -> writer.addRow(3, 1e9, null, null, null, day))
          .hasMessageContaining("Column amount");
      assertThatThrownBy(() -> writer.addRow("3", 1, null, null, null, day))
          .hasMessageContaining("String is no bigint");
      writer.addRow(2, 3, "NEW", null, null, day.plusDays(1));
      assertThat(read(orders)).isEmpty();
      assertThat(writer.commit()).isEqualTo(2);
      assertThatThrownBy(() -> writer.add(first)).hasMessageContaining("committed");
    }
    try (TableWriter abandoned = orders.overwrite()) {
      abandoned.add(second);
    }
    assertThat(read(orders)).containsExactly(first, second);

    try (TableWriter writer = orders.overwrite();
        BatchReader batches =
            orders.scan().select("dt", "id").where(Filters.eq("id", 1)).batches()) {
      batches.forEach(writer::add);
      writer.commit();
    }
    assertThat(read(orders)).containsExactly(new Order(1, null, null, null, null, day), second);
  }

  @Test
  void aRowThatFailsLateEndsTheWriter() {
    WarehouseTable table = create("short", "word varchar(2)", null, Bucketing.NONE, Map.of());
    try (TableWriter writer = table.append()) {
      writer.addRow("long");
      assertThatThrownBy(() -> IntStream.range(0, 5000).forEach(i -> writer.addRow("ok")))
          .hasMessageContaining("too long");
      assertThatThrownBy(writer::commit).hasMessageContaining("failed");
    }
    assertThat(table.scan().splits()).isEmpty();
  }

  @Test
  void scatteredRowsGiveEachPartitionOneFile() throws SQLException {
    WarehouseTable table =
        create("scattered", "id int|note string", "part int", Bucketing.NONE, Map.of());
    try (TableWriter writer = table.append()) {
      IntStream.range(0, 300_000)
          .forEach(id -> writer.addRow(id, "the note of row " + id, id % 2 == 0 ? 0 : id % 200));
      writer.commit();
    }
    assertThat(
            ask(
                "count(*), count(DISTINCT filename), count(*) FILTER (note = 'the note of row ' || id AND part = if(id % 2 = 0, 0, id % 200))",
                table, "*/*"))
        .isEqualTo("300000 101 300000");
  }

  @Test
  void bucketsAreSingleSortedFiles() throws SQLException {
    Bucketing buckets =
        new Bucketing(3, List.of("id"), List.of(new Bucketing.SortColumn("rank", false)));
    WarehouseTable table =
        create(
            "ranked",
            "id int|rank bigint|note string",
            null,
            buckets,
            Map.of("forager.file.size", "100000"));
    try (TableWriter writer = table.append()) {
      IntStream.range(0, 300_000)
          .forEach(id -> writer.addRow(id, id * 7919L % 300_000, "the note of row " + id));
      writer.commit();
    }
    // Hive's first hash of an INT is the INT itself.
    assertThat(
            ask(
                "count(DISTINCT filename), count(*) FILTER (parse_filename(filename)[:6]::INT = id % 3 AND NOT coalesce(rank > before, false))",
                table, "*"))
        .isEqualTo("3 300000");
  }

  @Test
  void filesEndAtTheTablesSize() throws SQLException {
    WarehouseTable table =
        create(
            "rolled", "rank bigint", null, Bucketing.NONE, Map.of("forager.file.size", "300000"));
    try (TableWriter writer = table.append()) {
      new Random(1).longs(200_000).forEach(writer::addRow);
      writer.commit();
    }
    assertThat(ask("count(*), count(DISTINCT filename) BETWEEN 4 AND 6", table, "*"))
        .isEqualTo("200000 true");
  }

  private static List<Order> read(WarehouseTable table) {
    try (Stream<Order> orders = table.scan().as(Order.class)) {
      return orders.toList();
    }
  }

  private static String ask(String items, WarehouseTable table, String glob) throws SQLException {
    String before =
        items.contains("before")
            ? ", lag(rank) OVER (PARTITION BY filename ORDER BY file_row_number) AS before"
            : "";
    String sql =
        "SELECT %s FROM (SELECT * %s FROM read_parquet('%s/%s.parquet', filename = true, file_row_number = true))"
            .formatted(items, before, Location.parse(table.definition().location()).path(), glob);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet row = duckDb.createStatement().executeQuery(sql)) {
      row.next();
      StringJoiner values = new StringJoiner(" ");
      for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
        values.add(row.getString(i));
      }
      return values.toString();
    }
  }

  private static WarehouseTable create(
      String name, String columns, String key, Bucketing buckets, Map<String, String> properties) {
    Layout layout = Layout.of(columns(columns), StorageFormat.PARQUET).withBucketing(buckets);
    Table table =
        Table.managed(
            TableName.of("default", name), layout, key == null ? List.of() : columns(key));
    warehouse.catalog().createTable(table.withParameters(properties));
    return warehouse.table(table.name());
  }

  private static List<Column> columns(String text) {
    return Stream.of(text.split("\\|"))
        .map(each -> each.split(" ", 2))
        .map(parts -> new Column(parts[0], parts[1], null))
        .toList();
  }
}
