package io.forager.pipelines.internal.flow;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.plan.Plan;
import io.forager.sql.internal.command.Answer;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.spark.SparkDriver;
import io.forager.sql.internal.spark.SparkEngine;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spark as the engine of a round's queries. A pipeline chooses only whether to use it: which
 * cluster, and with what settings, is up to whoever runs the server.
 */
final class SparkCluster implements AutoCloseable {
  private static final String ENGINE = "pipelines.engine";
  private static final String MASTER = "forager.spark.master";

  private final SessionState session;
  private final Map<String, String> settings;
  private final Consumer<String> log;
  private @Nullable SparkEngine spark;

  SparkCluster(SessionState session, Map<String, String> settings, Consumer<String> log) {
    this.session = session;
    this.settings = settings;
    this.log = log;
  }

  /** Refuses a choice that cannot be met. */
  boolean isChosen() {
    String engine = Objects.requireNonNullElse(session.variables().get(ENGINE), "local");
    if (engine.equalsIgnoreCase("local")) {
      return false;
    }
    if (!engine.equalsIgnoreCase("spark")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, ENGINE + " is local or spark, and not " + engine);
    }
    if (!settings.containsKey(MASTER)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          ENGINE
              + " is spark, but the server has no cluster: set "
              + MASTER
              + " in its forager.properties");
    }
    return true;
  }

  /** Starts a query, and gives its rows as the step of a plan. */
  synchronized Plan run(Compilation compilation, String query, Siblings siblings) {
    if (spark == null) {
      Map<String, String> confined = new HashMap<>(settings);
      confined.put(SparkDriver.CONFINED, "true");
      spark =
          new SparkEngine(
              session.catalog(),
              siblings::resolve,
              Objects.requireNonNull(settings.get(MASTER)),
              confined,
              log);
    }
    Answer answer = spark.run(compilation, query);
    return new Plan.Supplied(
        answer.columns().stream().map(Field::type).toList(),
        Objects.requireNonNull(answer.started())::next);
  }

  @Override
  public synchronized void close() {
    if (spark != null) {
      spark.close();
    }
  }
}
