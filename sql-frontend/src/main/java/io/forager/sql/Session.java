package io.forager.sql;

import io.forager.catalog.Catalog;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.secret.Redaction;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.function.SuppliedFunction;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.sql.internal.bind.FunctionHelp;
import io.forager.sql.internal.bind.InsertBinder;
import io.forager.sql.internal.command.Answer;
import io.forager.sql.internal.command.Commands;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.spark.SparkEngine;
import io.forager.sql.internal.syntax.KeywordLexer;
import io.forager.sql.internal.syntax.Parsing;
import java.io.Closeable;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements on a warehouse, which it does not own, and keeps what they set: the current
 * database, variables and temporary views. Statements start one at a time, but the results of
 * several may be open at once.
 *
 * <p>A failure is a {@link ForagerException}, whose message shows its place in the statement.
 */
public final class Session {
  private static final int MAX_ATTEMPTS = 20;

  private final Engine engine;
  private final SessionState state;
  private volatile @Nullable SparkEngine spark;
  private final Set<Query> running = ConcurrentHashMap.newKeySet();

  public Session(Warehouse warehouse) {
    this.engine = Engine.of(warehouse);
    this.state = new SessionState(warehouse.catalog(), warehouse.zone());
  }

  public DatabaseName database() {
    return state.database();
  }

  /** Makes an existing database the current one. */
  public void use(DatabaseName database) {
    state.use(database);
  }

  public ZoneId zone() {
    return state.variables().zone();
  }

  /** What SET has set, in name order. */
  public Map<String, String> settings() {
    return Collections.unmodifiableMap(new TreeMap<>(state.variables().all()));
  }

  public @Nullable String setting(String name) {
    return state.variables().get(name);
  }

  /** Does what SET does or, with a null value, RESET. */
  public void set(String name, @Nullable String value) {
    if (value == null) {
      state.variables().reset(name);
    } else {
      state.variables().set(name, value);
    }
  }

  /** Whether a statement's result has columns. It waits for no other, and looks nothing up. */
  public boolean givesRows(SqlText sql) {
    String text = state.variables().substitute(sql.text());
    return Commands.givesRows(Parsing.command(text, sql.line(), sql.column()));
  }

  /** The names of the built-in, temporary and registered functions, in order. */
  public synchronized List<String> functionNames() {
    return List.copyOf(FunctionHelp.names(state));
  }

  /** Lets this session's statements call Java code. No function may have the name yet. */
  public synchronized void register(
      String name, List<DataType> parameters, DataType result, JavaFunction function) {
    String key = name.toLowerCase(Locale.ROOT);
    if (FunctionHelp.names(state).contains(key)) {
      throw new ForagerException(ErrorCode.ALREADY_EXISTS, "Function " + key + " already exists");
    }
    state
        .javaFunctions()
        .put(key, new SuppliedFunction(key, List.copyOf(parameters), result, function::apply));
  }

  public Result execute(String sql) {
    return execute(SqlText.of(sql), List.of());
  }

  /**
   * Runs one statement.
   *
   * @param parameters a value for each {@code ?}: null, or a Boolean, Byte, Short, Integer, Long,
   *     Float, Double, BigDecimal, String, byte[], LocalDate or LocalDateTime
   */
  public Result execute(SqlText sql, List<? extends @Nullable Object> parameters) {
    return execute(sql, parameters, new Control());
  }

  /** Runs one statement, which {@code control} can stop without touching the session's others. */
  public Result execute(SqlText sql, List<? extends @Nullable Object> parameters, Control control) {
    return start(
        sql,
        parameters,
        control,
        (compilation, command) -> {
          SparkEngine cluster = spark;
          return cluster != null && SparkEngine.takes(command)
              ? cluster.run(compilation, state.variables().substitute(sql.text()))
              : Commands.run(compilation, command);
        });
  }

  /** Whether {@link #executeBatch} takes a statement. It looks nothing up. */
  public boolean takesBatch(SqlText sql) {
    String text = state.variables().substitute(sql.text());
    return InsertBinder.takesBatch(Parsing.command(text, sql.line(), sql.column()));
  }

  /**
   * Runs an INSERT INTO, whose parameters are all in its VALUES, as one write of the rows that each
   * set of parameters gives.
   */
  public Result executeBatch(
      SqlText sql, List<? extends List<? extends @Nullable Object>> sets, Control control) {
    if (sets.isEmpty() || !takesBatch(sql)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "A batch is an INSERT INTO whose parameters are all in VALUES, with at least one set of them");
    }
    return start(
        sql,
        sets.get(0),
        control,
        (compilation, command) -> {
          List<Integer> markers =
              KeywordLexer.parameterOffsets(state.variables().substitute(sql.text()));
          compilation.repeatFor(sets.stream().map(set -> place(markers, set)).toList());
          return Commands.run(compilation, command);
        });
  }

  /**
   * Has a Spark cluster run the queries, INSERT and CREATE TABLE AS, with this session's rights,
   * until what this returns is closed.
   *
   * @param settings Spark's, and those of Hadoop's file systems
   * @param progress is given lines for people, on any thread
   */
  public Closeable useSpark(
      String master, Map<String, String> settings, Consumer<String> progress) {
    SparkEngine started =
        new SparkEngine(state.catalog(), name -> name, master, settings, progress);
    spark = started;
    return () -> {
      spark = null;
      started.close();
    };
  }

  /** The columns that a statement would give. It changes nothing and reads no rows. */
  public List<Field> describe(SqlText sql, List<? extends @Nullable Object> parameters) {
    try (Result result = start(sql, parameters, new Control(), Commands::describe)) {
      return result.columns();
    }
  }

  /** The metadata as this session sees it: with the changes of its open transaction. */
  public Catalog catalog() {
    return state.catalog();
  }

  /** Whether a transaction is open. One that is never committed changes nothing. */
  public boolean inTransaction() {
    return state.transaction().isOpen();
  }

  public boolean isAutoCommit() {
    return state.transaction().isAutoCommit();
  }

  /** While this is off, a statement begins a transaction if none is open. Turning it on commits. */
  public synchronized void setAutoCommit(boolean on) {
    state.transaction().setAutoCommit(on);
  }

  /** Does what COMMIT does. */
  public synchronized void commit() {
    state.transaction().commit();
  }

  /** Does what ROLLBACK does. */
  public synchronized void rollback() {
    state.transaction().rollback();
  }

  /** Stops the statement that is starting, and those with open results. Safe from any thread. */
  public void cancel() {
    running.forEach(Query::cancel);
  }

  private synchronized Result start(
      SqlText sql,
      List<? extends @Nullable Object> parameters,
      Control control,
      BiFunction<Compilation, CommandContext, Answer> action) {
    state.transaction().beforeStatement();
    for (int attempt = 1; ; attempt++) {
      Query query = engine.newQuery(state.catalog(), zone());
      try {
        return start(query, sql, parameters, control, action);
      } catch (ForagerException e) {
        if (attempt == MAX_ATTEMPTS || !query.isWorthRepeating(e)) {
          throw e;
        }
      }
    }
  }

  private Result start(
      Query query,
      SqlText sql,
      List<? extends @Nullable Object> parameters,
      Control control,
      BiFunction<Compilation, CommandContext, Answer> action) {
    running.add(query);
    Redaction redaction = new Redaction();
    state.redactWith(redaction);
    Result result = null;
    try {
      control.watch(query);
      Answer answer =
          query.planning(
              () -> {
                String text = state.variables().substitute(sql.text());
                CommandContext command = Parsing.command(text, sql.line(), sql.column());
                List<Integer> markers = KeywordLexer.parameterOffsets(text);
                return action.apply(
                    new Compilation(state, query, place(markers, parameters)), command);
              });
      result = new QueryResult(query, answer, redaction, () -> release(query));
      return result;
    } catch (StackOverflowError | OutOfMemoryError e) {
      throw Execution.exhausted(e);
    } catch (RuntimeException e) {
      throw redaction.apply(e);
    } finally {
      if (result == null) {
        release(query);
      }
    }
  }

  private void release(Query query) {
    if (running.remove(query)) {
      query.close();
    }
  }

  private static Map<Integer, @Nullable Object> place(
      List<Integer> markers, List<? extends @Nullable Object> parameters) {
    if (markers.size() != parameters.size()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "The statement has %d parameters (?), but %d values are given"
              .formatted(markers.size(), parameters.size()));
    }
    Map<Integer, @Nullable Object> values = new HashMap<>();
    for (int i = 0; i < markers.size(); i++) {
      values.put(markers.get(i), parameters.get(i));
    }
    return values;
  }
}
