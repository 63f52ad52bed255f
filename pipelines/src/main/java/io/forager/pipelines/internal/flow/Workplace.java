package io.forager.pipelines.internal.flow;

import io.forager.catalog.Catalog;
import io.forager.catalog.pipeline.Update;
import io.forager.scan.internal.exec.Engine;
import io.forager.scan.internal.exec.Query;
import io.forager.sql.internal.command.Commands;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.Inputs;
import io.forager.sql.internal.session.SessionState;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The session in which one round of an update runs its queries, as the run-as identity. */
public final class Workplace implements AutoCloseable {
  private final Engine engine;
  private final Catalog catalog;
  private final Update update;
  private final SessionState session;
  private final SparkCluster spark;
  private final Set<Query> queries = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  public Workplace(
      Engine engine,
      Catalog catalog,
      Update update,
      Map<String, String> configuration,
      Consumer<String> log) {
    this.engine = engine;
    this.catalog = catalog;
    this.update = update;
    session = new SessionState(catalog, ZoneId.systemDefault(), update.spec().target());
    configuration.forEach(session.variables()::set);
    spark = new SparkCluster(session, engine.settings().overrides(), log);
  }

  SparkCluster spark() {
    return spark;
  }

  public SessionState session() {
    return session;
  }

  Catalog catalog() {
    return catalog;
  }

  Update update() {
    return update;
  }

  /** An update's own parameters come before the pipeline's configuration. */
  @Nullable String parameter(String name) {
    String given = update.request().parameters().get(name);
    return given != null ? given : session.variables().get(name);
  }

  /** A query that ends, at the latest, with the round. */
  Query newQuery() {
    Query query = engine.newQuery(catalog, session.variables().zone());
    queries.add(query);
    if (cancelled) {
      query.cancel();
    }
    return query;
  }

  /** Carries out a statement that changes only the session. */
  public void execute(CommandContext command, Inputs inputs) {
    try (Query query = newQuery()) {
      query.planning(() -> Commands.run(new Compilation(session, query, inputs), command));
    }
  }

  /** Safe from any thread. */
  public void cancel() {
    cancelled = true;
    queries.forEach(Query::cancel);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void close() {
    queries.forEach(Query::close);
    spark.close();
  }
}
