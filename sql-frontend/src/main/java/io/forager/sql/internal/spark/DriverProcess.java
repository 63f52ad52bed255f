package io.forager.sql.internal.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Cancellation;
import io.forager.catalog.internal.service.ChannelClient;
import io.forager.catalog.internal.service.ChannelServer;
import io.forager.catalog.internal.service.LentCatalog;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run of {@code spark-submit}, which borrows a catalog through a socket in a private folder. */
final class DriverProcess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DriverProcess.class);
  private static final String MAIN = "io.forager.spark.internal.driver.DriverMain";
  private static final int KEPT_LINES = 12;
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(20);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Path folder;
  private final ChannelServer lent;
  private final Process process;
  private final Thread logger = new Thread(this::log, "forager-spark-log");
  private final Deque<String> lastLines = new ConcurrentLinkedDeque<>();
  private final SparkDriver driver;

  /** A pipeline's statements may hold its secrets, and Spark's output may quote them. */
  private final boolean isQuiet;

  DriverProcess(
      Catalog catalog, UnaryOperator<TableName> aliases, String master, SparkSettings settings)
      throws IOException {
    isQuiet = settings.isConfined();
    List<String> command = new ArrayList<>(List.of(settings.submitScript().toString()));
    command.addAll(List.of("--master", master, "--deploy-mode", "client", "--name", "Forager"));
    settings
        .forLaunch()
        .forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
    command.addAll(List.of("--class", MAIN, ConnectorJar.find(settings.all()).toString()));
    folder = Files.createTempDirectory("forager-spark");
    command.add(folder.toString());
    lent = LentCatalog.lend(catalog, aliases, folder.resolve(SparkDriver.CATALOG_SOCKET));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("SPARK_HOME", settings.home().toString());
    builder.environment().putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
    try {
      process = builder.start();
    } catch (IOException e) {
      release();
      throw e;
    }
    driver =
        new ChannelClient(folder.resolve(SparkDriver.SOCKET), this::ended).proxy(SparkDriver.class);
    logger.setDaemon(true);
    logger.start();
  }

  /** Waits until the driver takes calls. */
  SparkDriver driver() {
    while (!Files.exists(folder.resolve(SparkDriver.SOCKET))) {
      if (!process.isAlive()) {
        throw ended(null);
      }
      Cancellation.check();
      LockSupport.parkNanos(POLL.toNanos());
    }
    return driver;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  private void log() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!isQuiet) {
          LOG.info("{}", line);
        }
        if (!line.startsWith("\t") && !line.contains(" INFO ")) {
          lastLines.add(line);
        }
        if (lastLines.size() > KEPT_LINES) {
          lastLines.remove();
        }
      }
    } catch (IOException e) {
      LOG.debug("Spark's output has closed", e);
    }
  }

  private ForagerException ended(@Nullable Exception cause) {
    close();
    return new ForagerException(
        ErrorCode.INTERNAL,
        "Spark has stopped. Its last words:\n" + String.join("\n", lastLines),
        cause);
  }

  /** The driver stops when its standard input ends, as it also does if this process is killed. */
  @Override
  public synchronized void close() {
    try {
      process.getOutputStream().close();
      if (!process.waitFor(TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS)) {
        process.destroyForcibly();
      }
      logger.join(TIME_TO_STOP.toMillis());
    } catch (IOException e) {
      process.destroyForcibly();
    } catch (InterruptedException e) {
      process.destroyForcibly();
      Thread.currentThread().interrupt();
    }
    release();
  }

  private void release() {
    try {
      lent.close();
      if (Files.exists(folder)) {
        try (Stream<Path> paths = Files.walk(folder)) {
          for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
          }
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot remove {}: {}", folder, e.toString());
    }
  }
}
