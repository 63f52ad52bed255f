package io.forager.benchmarks.race;

import static java.util.Objects.requireNonNull;

import io.forager.app.output.OutputFormat;
import io.forager.benchmarks.tpch.DataOptions;
import io.forager.benchmarks.tpch.TpchFormat;
import io.forager.scan.ArrowExport;
import io.forager.scan.BatchReader;
import io.forager.scan.ColumnBatch;
import io.forager.scan.Filters;
import io.forager.scan.TableScan;
import io.forager.scan.Warehouse;
import io.forager.sql.Result;
import io.forager.sql.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Races the ways in which a program takes a table's rows. */
@Command(
    name = "interfaces",
    description = {
      "Takes all of orders, and its first thousand rows, through each interface.",
      "DuckDB gives batches and records through JDBC, and text through COPY."
    })
public final class InterfacesCommand implements Callable<Integer> {
  private static final List<String> WAYS =
      List.of("jdbc", "batches", "records", "arrow", "csv", "jsonl");
  private static final long FEW_KEYS = 4000;
  private static final int ARROW_ROWS = 4096;

  @Mixin private DataOptions options = new DataOptions();

  @Option(names = "--runs", description = "Timed rounds, after as many untimed ones.")
  private int runs = 5;

  /** Five of the table's columns, of the common types. */
  public record Order(
      long oOrderkey,
      BigDecimal oTotalprice,
      LocalDate oOrderdate,
      String oClerk,
      String oComment) {
    long checksum() {
      return oOrderkey
          + oTotalprice.signum()
          + oOrderdate.getYear()
          + oClerk.length()
          + oComment.length();
    }
  }

  private interface Way {
    long checksum(String way, long lastKey) throws SQLException, IOException;
  }

  /** A query's name says the way, and its text the last key to take. */
  private record Taker(String name, Way way) implements Runner {
    @Override
    public Answer answer(Query query) throws SQLException, IOException {
      long checksum = way.checksum(query.name().split(" ", -1)[0], Long.parseLong(query.sql()));
      return new Answer(List.<@Nullable Object[]>of(new Object[] {checksum}));
    }
  }

  @Override
  public Integer call() throws IOException, SQLException {
    int threads = Runtime.getRuntime().availableProcessors();
    Path text = Files.createTempFile("forager-race", ".txt");
    try (Field field = new Field(options.data(), threads);
        BufferAllocator memory = new RootAllocator()) {
      Contestant duckDb = field.addDuckDb();
      Contestant forager = field.addForager(TpchFormat.PARQUET);
      try (Warehouse warehouse = Warehouse.builder().threads(threads).embedded(field.home())) {
        List<Query> queries = new ArrayList<>();
        for (String way : WAYS) {
          queries.add(new Query(way + " all", Long.toString(Long.MAX_VALUE)));
          queries.add(new Query(way + " 1000", Long.toString(FEW_KEYS)));
        }
        Race race =
            new Race(
                List.of(
                    new Taker("duckdb", (way, last) -> fromDuckDb(duckDb, memory, text, way, last)),
                    new Taker(
                        "forager",
                        (way, last) -> fromForager(forager, warehouse, memory, text, way, last))),
                queries,
                runs);
        boolean agreed = race.run(runs);
        race.report(System.out);
        System.out.println(agreed ? "All answers agree." : "Some queries FAILED; see above.");
        return agreed ? 0 : 1;
      }
    } finally {
      Files.delete(text);
    }
  }

  private static long fromDuckDb(
      Contestant duckDb, BufferAllocator memory, Path text, String way, long lastKey)
      throws SQLException, IOException {
    String sql = select("orders", lastKey);
    if (way.equals("csv") || way.equals("jsonl")) {
      duckDb.execute(
          "COPY (%s) TO '%s' (FORMAT %s)".formatted(sql, text, way.equals("csv") ? "csv" : "json"));
      return lines(text);
    }
    if (!way.equals("arrow")) {
      return byJdbc(duckDb, sql);
    }
    try (Statement statement = duckDb.connection().createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      return keys(
          (ArrowReader)
              results.unwrap(DuckDBResultSet.class).arrowExportStream(memory, ARROW_ROWS));
    }
  }

  private static long fromForager(
      Contestant forager,
      Warehouse warehouse,
      BufferAllocator memory,
      Path text,
      String way,
      long lastKey)
      throws SQLException, IOException {
    String sql = select(forager.name() + ".orders", lastKey);
    Supplier<TableScan> scan =
        () ->
            warehouse
                .table(forager.name(), "orders")
                .scan()
                .select("o_orderkey", "o_totalprice", "o_orderdate", "o_clerk", "o_comment")
                .where(Filters.le("o_orderkey", lastKey));
    switch (way) {
      case "jdbc" -> {
        return byJdbc(forager, sql);
      }
      case "batches" -> {
        return byBatches(scan.get());
      }
      case "records" -> {
        try (Stream<Order> orders = scan.get().as(Order.class)) {
          return orders.mapToLong(Order::checksum).sum();
        }
      }
      case "arrow" -> {
        return keys(ArrowExport.read(scan.get(), memory));
      }
      default -> {
        try (Result result = new Session(warehouse).execute(sql);
            OutputStream output = Files.newOutputStream(text)) {
          OutputFormat.valueOf(way.toUpperCase(Locale.ROOT)).print(result, output);
        }
        return lines(text);
      }
    }
  }

  private static String select(String table, long lastKey) {
    return "SELECT o_orderkey, o_totalprice, o_orderdate, o_clerk, o_comment FROM %s WHERE o_orderkey <= %d"
        .formatted(table, lastKey);
  }

  private static long byJdbc(Contestant engine, String sql) throws SQLException {
    long checksum = 0;
    try (Statement statement = engine.connection().createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      while (row.next()) {
        checksum +=
            new Order(
                    row.getLong(1),
                    row.getBigDecimal(2),
                    row.getObject(3, LocalDate.class),
                    row.getString(4),
                    row.getString(5))
                .checksum();
      }
    }
    return checksum;
  }

  private static long byBatches(TableScan scan) {
    long checksum = 0;
    try (BatchReader batches = scan.batches()) {
      for (ColumnBatch batch : batches) {
        for (int row = 0; row < batch.size(); row++) {
          checksum +=
              new Order(
                      batch.column(0).getLong(row),
                      requireNonNull(batch.column(1).getDecimal(row)),
                      requireNonNull(batch.column(2).getDate(row)),
                      requireNonNull(batch.column(3).getString(row)),
                      requireNonNull(batch.column(4).getString(row)))
                  .checksum();
        }
      }
    }
    return checksum;
  }

  private static long keys(ArrowReader reader) throws IOException {
    try (reader) {
      long sum = 0;
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        BigIntVector keys = (BigIntVector) batch.getVector(0);
        for (int row = 0; row < batch.getRowCount(); row++) {
          sum += keys.get(row);
        }
      }
      return sum;
    }
  }

  private static long lines(Path text) throws IOException {
    long lines = 0;
    byte[] buffer = new byte[1 << 16];
    try (InputStream input = Files.newInputStream(text)) {
      for (int read = input.read(buffer); read > 0; read = input.read(buffer)) {
        for (int i = 0; i < read; i++) {
          lines += buffer[i] == '\n' ? 1 : 0;
        }
      }
    }
    return lines;
  }
}
