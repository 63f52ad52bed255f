package io.forager.spark.internal.driver;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.SparkTypes;
import io.forager.spark.internal.catalog.ForagerView;
import io.forager.spark.internal.catalog.Namespaces;
import io.forager.spark.internal.catalog.Spelling;
import io.forager.sql.internal.bind.ViewDefinition;
import io.forager.sql.internal.spark.SparkDriver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CurrentUserContext;
import org.jspecify.annotations.Nullable;

/** One statement, in a Spark session of its own. Its calls may come on different threads. */
final class RunningStatement {
  private final String id = UUID.randomUUID().toString();
  private final SparkSession session;
  private final Map<String, String> options;
  private final Connection connection;
  private final String user;
  private @Nullable ResultWaves rows;

  RunningStatement(SparkSession spark, Map<String, String> options) {
    this.options = options;
    session = spark.newSession();
    connection = Connection.of(spark.sparkContext(), options);
    user = connection.catalog().permissions().identity().name();
  }

  List<Field> start(SparkDriver.Statement statement) {
    return inSession(
        () -> {
          configure(statement.settings());
          for (Table view : statement.temporaryViews()) {
            ViewDefinition definition = ViewDefinition.of(view);
            ForagerView.query(session, definition).createOrReplaceTempView(view.name().name());
          }
          session.sql("USE " + Spelling.of(statement.database()));
          Dataset<Row> result = session.sql(statement.text());
          List<Field> columns = SparkTypes.fromSpark(result.schema().fields());
          rows = new ResultWaves(result, Connection.zone());
          return columns;
        });
  }

  /** Spark is set to mean by a statement what Forager does. */
  private void configure(Map<String, String> settings) {
    session.conf().set("spark.sql.ansi.enabled", true);
    session.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
    session.conf().set("spark.sql.sources.v2.bucketing.enabled", true);
    session.conf().set("spark.sql.sources.v2.bucketing.pushPartValues.enabled", true);
    settings.forEach(session.conf()::set);
    session.conf().set("spark.sql.variable.substitute", false);
    Namespaces.register(session, connection.catalog(), options);
  }

  SparkDriver.@Nullable Chunk next() {
    return inSession(() -> Optional.ofNullable(requireNonNull(rows).next())).orElse(null);
  }

  private <T> T inSession(Supplier<T> work) {
    SparkSession.setActiveSession(session);
    CurrentUserContext.CURRENT_USER().set(user);
    session.sparkContext().setJobGroup(id, "Forager statement", true);
    session.sparkContext().setLocalProperty(Connection.STATEMENT, id);
    return SparkFailures.translating(work);
  }

  SparkDriver.Tasks tasks() {
    JavaSparkStatusTracker tracker = new JavaSparkStatusTracker(session.sparkContext());
    int done = 0;
    int all = 0;
    for (int job : tracker.getJobIdsForGroup(id)) {
      SparkJobInfo info = tracker.getJobInfo(job);
      // The earlier stages of a job are mostly those of earlier jobs, and are skipped.
      SparkStageInfo last =
          info == null
              ? null
              : tracker.getStageInfo(IntStream.of(info.stageIds()).max().orElse(-1));
      if (last != null) {
        done += last.numCompletedTasks();
        all += last.numTasks();
      }
    }
    return new SparkDriver.Tasks(done, all);
  }

  void cancel() {
    session.sparkContext().cancelAllJobs();
  }

  void close() {
    connection.endStatement(id);
  }
}
