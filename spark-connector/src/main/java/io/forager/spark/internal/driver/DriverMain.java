package io.forager.spark.internal.driver;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Field;
import io.forager.catalog.internal.service.ChannelServer;
import io.forager.spark.internal.Connection;
import io.forager.sql.internal.spark.SparkDriver;
import io.forager.sql.internal.spark.SparkSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What {@code spark-submit} runs for a Forager session. It takes statements on a socket in the
 * folder that its argument names, and ends when its standard input does.
 */
public final class DriverMain implements SparkDriver {
  private final Path folder;
  private volatile @Nullable SparkSession spark;
  private volatile @Nullable RunningStatement running;

  private DriverMain(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    DriverMain driver = new DriverMain(folder);
    try (ChannelServer server = new ChannelServer(folder.resolve(SOCKET), type -> driver)) {
      System.in.transferTo(OutputStream.nullOutputStream());
      driver.cancel();
    }
    // Spark's own shutdown hook stops the application.
    System.exit(0);
  }

  @Override
  public void open(Map<String, String> settings) {
    SparkConf conf = new SparkConf();
    settings.forEach(conf::set);
    conf.setIfMissing("spark.ui.enabled", "false")
        .setIfMissing("spark.redaction.regex", SparkSettings.SECRET.pattern())
        .set("spark.ui.showConsoleProgress", "false")
        // Else Spark 4's executors load and compile the connector anew for each statement.
        .set("spark.sql.artifact.isolation.enabled", "false")
        .set("spark.sql.catalogImplementation", "in-memory")
        .set("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
    if (conf.get("spark.master").startsWith("local")) {
      conf.setIfMissing("spark.driver.host", InetAddress.getLoopbackAddress().getHostAddress());
    }
    SparkSession.Builder builder = SparkSession.builder();
    if (conf.contains(CONFINED)) {
      builder.withExtensions(Confinement::install);
    }
    spark =
        SparkFailures.translating(
            () -> builder.sparkContext(new JavaSparkContext(conf).sc()).getOrCreate());
  }

  @Override
  public List<Field> start(Statement statement) {
    finish();
    RunningStatement started =
        new RunningStatement(
            requireNonNull(spark),
            Map.of(Connection.CHANNEL, folder.resolve(CATALOG_SOCKET).toString()));
    running = started;
    return started.start(statement);
  }

  @Override
  public @Nullable Chunk next() {
    return requireNonNull(running).next();
  }

  @Override
  public Tasks tasks() {
    RunningStatement statement = running;
    return statement == null ? new Tasks(0, 0) : statement.tasks();
  }

  @Override
  public void cancel() {
    RunningStatement statement = running;
    if (statement != null) {
      statement.cancel();
    }
  }

  @Override
  public void finish() {
    RunningStatement statement = running;
    running = null;
    if (statement != null) {
      statement.close();
    }
  }
}
