package io.forager.spark.internal;

import io.forager.catalog.Catalog;
import io.forager.catalog.Table;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.service.LentCatalog;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.table.FileSource;
import io.forager.sql.Session;
import java.net.URI;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.internal.SQLConf;

/**
 * A driver's warehouse. Spark never closes a catalog or a scan, so this listens for the ends of
 * statements and of the application.
 */
public final class Connection extends SparkListener {
  /** The catalog's option that names the metastore. */
  public static final String URI = "uri";

  /** The catalog's option that names the socket of the Forager process that started Spark. */
  public static final String CHANNEL = "channel";

  /** A property of a thread, which marks a statement that Spark gives no id of its own. */
  public static final String STATEMENT = "forager.statement";

  private static final Pattern FOR_METASTORE =
      Pattern.compile("uri|channel|(hive\\.)?metastore\\..*|forager\\.(?!scan\\.|write\\.).*");

  private record Key(SparkContext spark, Map<String, String> settings, Object user) {}

  private static final Map<Key, Connection> OPEN = new ConcurrentHashMap<>();

  private final Key key;
  private final Warehouse warehouse;
  private final FileTokens.Issuer tokens;
  private final Map<String, Query> statements = new ConcurrentHashMap<>();

  private Connection(Key key) {
    this.key = key;
    tokens = new FileTokens.Issuer(new Settings(key.settings));
    Warehouse.Builder builder = Warehouse.builder().settings(key.settings);
    String uri = key.settings.get(URI);
    String channel = key.settings.get(CHANNEL);
    if (channel != null) {
      warehouse = builder.open(LentCatalog.borrow(Path.of(channel)));
    } else {
      warehouse = uri == null ? builder.connect() : builder.connect(uri);
    }
  }

  /** Sessions with the same options and user share one. */
  public static Connection of(SparkContext spark, Map<String, String> options) {
    Map<String, String> settings = new HashMap<>();
    Configuration hadoop = spark.hadoopConfiguration();
    for (Map.Entry<String, String> entry : hadoop) {
      String[] sources = hadoop.getPropertySources(entry.getKey());
      if (sources == null || !sources[sources.length - 1].endsWith("-default.xml")) {
        settings.put(entry.getKey(), entry.getValue());
      }
    }
    settings.putAll(options);
    return OPEN.computeIfAbsent(
        new Key(spark, settings, ExecutorEngine.currentUser()),
        key -> {
          Connection connection = new Connection(key);
          spark.addSparkListener(connection);
          return connection;
        });
  }

  /** The time zone of the calling thread's Spark session. */
  public static ZoneId zone() {
    return ZoneId.of(SQLConf.get().sessionLocalTimeZone(), ZoneId.SHORT_IDS);
  }

  public SparkContext spark() {
    return key.spark;
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public Catalog catalog() {
    return warehouse.catalog();
  }

  public FileTokens tokensFor(Stream<String> paths) {
    return tokens.forPaths(paths);
  }

  /** Executors never reach the metastore, so they get nothing with which to sign in to it. */
  public ExecutorEngine forExecutors() {
    Map<String, String> settings = new HashMap<>(key.settings);
    settings.keySet().removeIf(FOR_METASTORE.asMatchPredicate());
    return new ExecutorEngine(settings);
  }

  /**
   * Works within the statement that Spark is running on this thread, whose scans and write thereby
   * see each table at one version.
   */
  public <T> T inStatement(Function<Query, T> work) {
    Engine engine = Engine.of(warehouse);
    String marked = key.spark.getLocalProperty(STATEMENT);
    String id =
        marked != null ? marked : key.spark.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    if (id != null) {
      return work.apply(statements.computeIfAbsent(id, first -> engine.newQuery(zone())));
    }
    try (Query query = engine.newQuery(zone())) {
      return work.apply(query);
    }
  }

  /** Runs Forager's own statements, which give no rows. */
  public void execute(String... statements) {
    Session session = new Session(warehouse);
    for (String statement : statements) {
      session.execute(statement).close();
    }
  }

  /**
   * A table's data columns and then its partition columns, for which no right to read is needed.
   */
  public FileSource shapeOf(Table table) {
    try (Query query = Engine.of(warehouse).newQuery(zone())) {
      return query.table(catalog(), table);
    }
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end) {
      endStatement(Long.toString(end.executionId()));
    }
  }

  public void endStatement(String id) {
    Query query = statements.remove(id);
    if (query != null) {
      query.close();
    }
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    OPEN.remove(key);
    warehouse.close();
  }
}
