package io.forager.sql.internal.spark;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.vector.Batch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One statement on a driver. A thread passes its progress out, and a cancel in. */
final class SparkRun implements BatchStream {
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);

  /** The pause between two reports is this part of the statement's time so far. */
  private static final int REPORT_SPACING = 5;

  private final DriverProcess process;
  private final Execution execution;
  private final Consumer<String> progress;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread watcher = new Thread(this::watch, "forager-spark-watcher");
  private final SparkDriver driver;
  private volatile boolean joined;
  private List<DataType> types = List.of();
  private boolean ended;

  SparkRun(DriverProcess process, Execution execution, Consumer<String> progress) {
    this.process = process;
    this.execution = execution;
    this.progress = progress;
    driver = process.driver();
    watcher.setDaemon(true);
    watcher.start();
  }

  /** A driver that cannot reach its master keeps trying, and then only its end stops it. */
  void join(Map<String, String> settings) {
    try {
      driver.open(settings);
    } catch (ForagerException e) {
      process.close();
      execution.check();
      throw e;
    }
  }

  List<Field> start(SparkDriver.Statement statement) {
    joined = true;
    List<Field> columns = call(() -> driver.start(statement));
    types = columns.stream().map(Field::type).toList();
    return columns;
  }

  @Override
  public @Nullable Batch next() {
    if (ended) {
      return null;
    }
    if (closed.getCount() == 0) {
      throw new ForagerException(
          ErrorCode.CANCELLED, "Spark runs one statement at a time, and a later one has started");
    }
    Optional<SparkDriver.Chunk> chunk = call(() -> Optional.ofNullable(driver.next()));
    if (chunk.isEmpty()) {
      ended = true;
      close();
    }
    return chunk.map(rows -> rows.decode(types)).orElse(null);
  }

  /** Once the statement is cancelled, that is its failure, whatever Spark makes of it. */
  private <T> T call(Supplier<T> call) {
    execution.check();
    try {
      return call.get();
    } catch (ForagerException e) {
      execution.check();
      throw e;
    }
  }

  private void watch() {
    SparkDriver.Tasks told = new SparkDriver.Tasks(0, 0);
    long looks = 0;
    long nextReport = 0;
    try {
      while (!closed.await(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS)) {
        if (isCancelled()) {
          // Again and again, since a statement may be between two jobs.
          stop();
        } else if (joined && ++looks > nextReport) {
          SparkDriver.Tasks tasks = driver.tasks();
          if (!tasks.equals(told) && tasks.all() > 0) {
            progress.accept("Spark: %d of %d tasks done".formatted(tasks.done(), tasks.all()));
            nextReport = looks + looks / REPORT_SPACING;
          }
          told = tasks;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ForagerException e) {
      LoggerFactory.getLogger(SparkRun.class).debug("The statement's own call reports this", e);
    }
  }

  private void stop() {
    if (joined) {
      driver.cancel();
    } else {
      process.close();
    }
  }

  private boolean isCancelled() {
    try {
      execution.check();
      return false;
    } catch (ForagerException cancelled) {
      return true;
    }
  }

  @Override
  public synchronized void close() {
    if (closed.getCount() == 0) {
      return;
    }
    closed.countDown();
    try {
      watcher.join();
      if (process.isAlive()) {
        driver.cancel();
        driver.finish();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ForagerException e) {
      LoggerFactory.getLogger(SparkRun.class).debug("The driver has ended already", e);
    }
  }
}
