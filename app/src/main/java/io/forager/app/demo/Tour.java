package io.forager.app.demo;

import static io.forager.scan.Filters.and;
import static io.forager.scan.Filters.eq;
import static io.forager.scan.Filters.gt;
import static java.util.Objects.requireNonNull;

import io.forager.app.Context;
import io.forager.app.output.OutputFormat;
import io.forager.catalog.Bucketing;
import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.Metastore;
import io.forager.scan.TableScan;
import io.forager.scan.Warehouse;
import io.forager.sql.Result;
import io.forager.sql.Session;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The demo's steps, each told as it is done. */
final class Tour {
  /** Where in the home the tables' files go. */
  static final String FOLDER = "warehouse/demo.db";

  private static final DatabaseName DATABASE = DatabaseName.of("demo");
  private static final List<String> DAYS = List.of("2027-01-01", "2027-01-02", "2027-01-03");

  /** What the Java API fills in. */
  public record Order(long id, BigDecimal amount) {}

  private final Context context;
  private final Path home;
  private int step;

  Tour(Context context, Path home) {
    this.context = context;
    this.home = home;
  }

  /** The user's own settings must not lead the demo into a real database or file system. */
  static Map<String, String> settings(Path home) {
    return Map.of(
        Settings.SITE_FILES,
        "false",
        Metastore.DATABASE_URL,
        Metastore.EMBEDDED,
        Metastore.WAREHOUSE,
        "file:" + home.resolve("warehouse"));
  }

  void run() throws IOException {
    Map<String, String> settings = settings(home);
    say(
        "Forager is a Hive metastore, and a library that reads Hive tables straight from their files.");
    begin("Start a metastore");
    try (MetastoreServer server = MetastoreServer.builder(home).port(0).settings(settings).start();
        Warehouse warehouse = Warehouse.builder().settings(settings).connect(server.uri())) {
      say("It listens on " + server.uri() + ", where Hive, Spark or Trino could connect.");
      say("Its catalog and its warehouse are in " + home);

      begin("Register two tables over Thrift, and write their files");
      warehouse.catalog().createDatabase(Database.named(DATABASE));
      addOrders(warehouse.catalog());
      addCustomers(warehouse.catalog());
      showFiles();

      begin("Read them with SQL");
      say(
          "The metastore says where the files are. They are read here, with no HiveServer2 or Spark.");
      readWithSql(new Session(warehouse));

      begin("Read them with the Java API");
      readWithJava(warehouse);

      PipelineTour pipeline =
          new PipelineTour(
              context,
              principal ->
                  Warehouse.builder()
                      .settings(settings)
                      .setting(HomeSignIn.ACT_AS, principal)
                      .embedded(home));
      begin("Run a pipeline as a service principal");
      pipeline.runPipeline();

      begin("Read a masked column as two users");
      pipeline.readMasked();
    }
  }

  private void addOrders(Catalog catalog) throws IOException {
    TableName name = DATABASE.table("orders");
    List<Column> columns =
        List.of(
            Column.of("id", DataType.BIGINT),
            Column.of("customer_id", DataType.INT),
            Column.of("amount", DataType.decimal(9, 2)));
    catalog.createTable(
        Table.managed(
            name,
            Layout.of(columns, StorageFormat.PARQUET),
            List.of(Column.of("dt", DataType.DATE))));
    Table table = catalog.table(name);
    catalog.addPartitions(
        name, DAYS.stream().map(day -> Partition.of(table, List.of(day))).toList(), false);
    for (Partition partition : catalog.partitions(table, Map.of())) {
      DemoFiles.writeOrders(folder(partition.location()), DAYS.indexOf(partition.values().get(0)));
    }
    say(
        "demo.orders is Parquet, partitioned by day: %,d rows."
            .formatted(DAYS.size() * DemoFiles.ORDERS_A_DAY));
  }

  private void addCustomers(Catalog catalog) throws IOException {
    TableName name = DATABASE.table("customers");
    List<Column> columns =
        List.of(
            Column.of("id", DataType.INT),
            Column.of("name", DataType.STRING),
            Column.of("country", DataType.STRING));
    Bucketing buckets = new Bucketing(DemoFiles.BUCKETS, List.of("id"), List.of());
    catalog.createTable(
        Table.managed(name, new Layout(columns, StorageFormat.ORC, buckets, Map.of()), List.of()));
    DemoFiles.writeCustomers(folder(catalog.table(name).location()));
    say("demo.customers is ORC, bucketed by id: %,d rows.".formatted(DemoFiles.CUSTOMERS));
  }

  private void showFiles() throws IOException {
    say("");
    try (Stream<Path> paths = Files.walk(home.resolve(FOLDER))) {
      paths
          .filter(Files::isRegularFile)
          .sorted()
          .forEach(file -> say("    " + home.relativize(file)));
    }
  }

  private void readWithSql(Session session) throws IOException {
    for (String sql :
        List.of(
            "SHOW PARTITIONS demo.orders",
            """
            SELECT c.country, count(*) AS orders, sum(o.amount) AS revenue
            FROM demo.orders o JOIN demo.customers c ON o.customer_id = c.id
            WHERE o.dt >= '2027-01-02'
            GROUP BY c.country
            ORDER BY revenue DESC""")) {
      say("\n" + sql.indent(4));
      try (Result result = session.execute(sql)) {
        OutputFormat.TABLE.print(result, context.output());
      }
    }
  }

  private void readWithJava(Warehouse warehouse) {
    say(
        """
        record Order(long id, BigDecimal amount) {}

        TableScan scan = warehouse.table("demo", "orders").scan()
            .select("id", "amount")
            .where(and(eq("dt", "2027-01-02"), gt("amount", new BigDecimal("499.75"))));
        try (Stream<Order> orders = scan.as(Order.class)) {
          orders.sorted(comparing(Order::id)).forEach(System.out::println);
        }"""
            .indent(4));
    TableScan scan =
        warehouse
            .table("demo", "orders")
            .scan()
            .select("id", "amount")
            .where(and(eq("dt", "2027-01-02"), gt("amount", new BigDecimal("499.75"))));
    try (Stream<Order> orders = scan.as(Order.class)) {
      orders.sorted(Comparator.comparing(Order::id)).forEach(order -> say(order.toString()));
    }
    say(
        "\nThe filter on dt left %d of the %d files to read."
            .formatted(scan.splits().size(), DAYS.size()));
  }

  private void begin(String title) {
    say("\n== " + ++step + ". " + title + "\n");
  }

  private void say(String text) {
    context.text().println(text);
  }

  /** Hive's locations are not percent-encoded, as URIs are. */
  private static Path folder(@Nullable String location) {
    return Path.of(requireNonNull(location).replaceFirst("^file:", ""));
  }
}
