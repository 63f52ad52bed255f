package io.forager.benchmarks.race;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.forager.scan.TableWriter;
import io.forager.scan.Warehouse;
import io.forager.scan.WarehouseTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times the writes of a program that has its rows in hand. */
@Command(
    name = "small-writes",
    description = "Times one-row inserts, JDBC batches and the Java writer, on an embedded home.")
public final class SmallWritesCommand implements Callable<Integer> {
  private interface Write {
    void run() throws SQLException;
  }

  private record Sale(long id, String note, double amount) {}

  @Option(names = "--runs", description = "Timed rounds, after as many untimed ones.")
  private int runs = 5;

  @Override
  public Integer call() throws IOException, SQLException {
    Path home = Files.createTempDirectory("forager-writes");
    try {
      try (Connection connection = DriverManager.getConnection("jdbc:forager:embedded:" + home);
          Statement statement = connection.createStatement();
          PreparedStatement insert =
              connection.prepareStatement("INSERT INTO sales VALUES (?, ?, ?)")) {
        statement.execute("CREATE TABLE sales (id BIGINT, note STRING, amount DOUBLE)");
        time(
            "INSERT",
            1,
            20 * runs,
            () -> statement.execute("INSERT INTO sales VALUES (1, 'a', 2)"));
        for (int rows : new int[] {1000, 100_000}) {
          time("JDBC batch", rows, runs, () -> runBatch(insert, rows));
        }
      }
      try (Warehouse warehouse = Warehouse.embedded(home)) {
        int rows = 1_000_000;
        time("TableWriter", rows, runs, () -> append(warehouse.table("default", "sales"), rows));
      }
    } finally {
      MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    return 0;
  }

  private static void runBatch(PreparedStatement insert, int rows) throws SQLException {
    for (int id = 0; id < rows; id++) {
      insert.setLong(1, id);
      insert.setString(2, "sale " + id);
      insert.setDouble(3, id / 4.0);
      insert.addBatch();
    }
    insert.executeBatch();
  }

  private static void append(WarehouseTable table, int rows) {
    try (TableWriter writer = table.append()) {
      for (int id = 0; id < rows; id++) {
        writer.add(new Sale(id, "sale " + id, id / 4.0));
      }
      writer.commit();
    }
  }

  private static void time(String name, int rows, int rounds, Write write) throws SQLException {
    double[] millis = new double[rounds];
    for (int round = -rounds; round < rounds; round++) {
      long start = System.nanoTime();
      write.run();
      millis[Math.max(round, 0)] = (System.nanoTime() - start) / 1e6;
    }
    System.out.printf("%-12s%,10d rows%10.1f ms%n", name, rows, Race.median(millis));
  }
}
