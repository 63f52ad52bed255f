package com.example.orders;

import static io.forager.scan.Filters.gt;

import io.forager.scan.Warehouse;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** Writes a table in three formats through JDBC, and reads each back as records. */
public final class Orders {
  record Order(long id, BigDecimal amount) {}

  private Orders() {}

  /** Takes {@code thrift://HOST:PORT}, or a home folder for embedded mode. */
  public static void main(String[] arguments) throws SQLException {
    String place = arguments[0];
    boolean remote = place.startsWith("thrift:");
    String url = "jdbc:forager:" + (remote ? place.replace("thrift:", "") : "embedded:" + place);
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        Warehouse warehouse =
            remote ? Warehouse.connect(place) : Warehouse.embedded(Path.of(place))) {
      for (String format : List.of("parquet", "orc", "avro")) {
        String table = "example_orders_" + format;
        statement.execute("DROP TABLE IF EXISTS " + table);
        statement.execute(
            "CREATE TABLE %s (id BIGINT, amount DECIMAL(9,2)) STORED AS %s"
                .formatted(table, format));
        statement.execute("INSERT INTO " + table + " VALUES (1, 9.90), (2, 120.50)");
        try (Stream<Order> orders =
            warehouse.table("default", table).scan().where(gt("amount", 100)).as(Order.class)) {
          System.out.println(format + ": " + orders.toList());
        }
      }
    }
  }
}
