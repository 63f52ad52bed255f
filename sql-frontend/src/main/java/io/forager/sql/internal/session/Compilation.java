package io.forager.sql.internal.session;

import io.forager.catalog.Catalog;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.access.CallAccess;
import io.forager.catalog.access.SessionIdentity;
import io.forager.catalog.secret.Secrets;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.plan.GuardedSource;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Values;
import io.forager.sql.internal.algebra.Columns;
import io.forager.sql.internal.algebra.Concealed;
import io.forager.sql.internal.algebra.Placeholder;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.optimize.Optimizer;
import io.forager.sql.internal.subquery.Planning;
import io.forager.sql.internal.subquery.SingleValue;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** One statement while it is planned. */
public final class Compilation implements Planning {
  /** The value of a subquery that was not run. */
  public record Deferred(int number, Relation query) implements Placeholder {
    @Override
    public String name() {
      return "subquery" + number;
    }

    @Override
    public boolean isDeterministic() {
      return true;
    }
  }

  private record Call(@Nullable String rights, TableName function) {}

  /** Stops views or WITH queries that each use the one before several times. */
  private static final int MAX_EXPANSIONS = 10_000;

  private final SessionState session;
  private final Query query;
  private final Inputs inputs;
  private final Exprs exprs;
  private final Columns columns = new Columns();
  private final Instant start = Instant.now();
  private final List<Deferred> deferred = new ArrayList<>();
  private final Deque<String> openFunctions = new ArrayDeque<>();
  private final Set<String> calledFunctions = new HashSet<>();
  private final Map<Call, SqlFunction> storedFunctions = new HashMap<>();
  private final Map<String, Catalog> definers = new HashMap<>();
  private final Map<List<@Nullable String>, byte[]> secrets = new HashMap<>();
  private final Deque<String> barriers = new ArrayDeque<>();
  private Map<Integer, @Nullable Object> parameters;
  private List<Map<Integer, @Nullable Object>> batch = List.of();
  private @Nullable SessionIdentity identity;
  private boolean runsSubqueries = true;
  private boolean isShown;
  private int expansions;

  /**
   * Starts a statement.
   *
   * @param parameters by where their markers start in the statement
   */
  public Compilation(SessionState session, Query query, Map<Integer, @Nullable Object> parameters) {
    this(session, query, parameters, Inputs.PLAIN);
  }

  public Compilation(SessionState session, Query query, Inputs inputs) {
    this(session, query, Map.of(), inputs);
  }

  private Compilation(
      SessionState session, Query query, Map<Integer, @Nullable Object> parameters, Inputs inputs) {
    this.inputs = inputs;
    this.session = session;
    this.query = query;
    this.exprs = new Exprs(session.variables().zone());
    this.parameters = parameters;
  }

  public SessionState session() {
    return session;
  }

  public Inputs inputs() {
    return inputs;
  }

  public Query query() {
    return query;
  }

  @Override
  public Exprs exprs() {
    return exprs;
  }

  @Override
  public Columns columns() {
    return columns;
  }

  /** Makes the statement a batch, with these sets of parameters. */
  public void repeatFor(List<Map<Integer, @Nullable Object>> sets) {
    batch = sets;
  }

  /** Binds something once or, in a batch, with each set of parameters. */
  public void forEachParameterSet(Runnable binding) {
    for (Map<Integer, @Nullable Object> set : batch.isEmpty() ? List.of(parameters) : batch) {
      query.context().planning().check();
      parameters = set;
      binding.run();
    }
  }

  public @Nullable Object parameter(Token marker) {
    return parameters.get(marker.getStartIndex());
  }

  /** The same throughout the statement. */
  public LocalDateTime now() {
    inputs.varies();
    return LocalDateTime.ofInstant(start, session.variables().zone())
        .truncatedTo(ChronoUnit.MICROS);
  }

  /** Who runs the statement, also within a view or function that has its owner's rights. */
  public SessionIdentity identity() {
    if (identity == null) {
      identity = session.catalog().permissions().identity();
    }
    return identity;
  }

  /** From now on no rows are read: the statement is only described. */
  public void deferSubqueries() {
    runsSubqueries = false;
  }

  /** The plan will be shown, so a subquery's value is concealed if it may come from a secret. */
  public void showPlan() {
    isShown = true;
  }

  public boolean isDescribing() {
    return !runsSubqueries;
  }

  /** Counts one use of a view, WITH query or SQL function. */
  public void countExpansion() {
    expansions++;
    if (expansions > MAX_EXPANSIONS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "Written out, the statement uses views, WITH queries and SQL functions more than "
              + MAX_EXPANSIONS
              + " times");
    }
  }

  /** The SQL functions whose bodies are being bound, innermost first. */
  public Deque<String> openFunctions() {
    return openFunctions;
  }

  /** The catalog with a definer's rights or, given null, with the session's. */
  public Catalog catalog(@Nullable String definer) {
    return definer == null
        ? session.catalog()
        : definers.computeIfAbsent(definer, session.catalog()::withRightsOf);
  }

  /** A stored function that these rights may call, which is fetched once for the statement. */
  public SqlFunction storedFunction(@Nullable String rights, TableName name) {
    return storedFunctions.computeIfAbsent(
        new Call(rights, name),
        key -> {
          Catalog catalog = catalog(rights);
          CallAccess access = catalog.permissions().execute(name.database(), name.name());
          return SparkFunctions.read(
                  Objects.requireNonNullElseGet(
                      access.function(), () -> catalog.function(name.database(), name.name())))
              .runningAs(access.definer());
        });
  }

  /** A secret that these rights may read, which is fetched once and from then on redacted. */
  public byte[] secret(@Nullable String rights, String scope, String key) {
    byte[] value =
        secrets.computeIfAbsent(
            Arrays.asList(rights, scope, key),
            missing -> Secrets.of(catalog(rights)).getBytes(scope, key));
    if (rights == null) {
      session.redaction().hideInParts(value);
    } else {
      session.redaction().hide(value);
    }
    return value;
  }

  /** The temporary functions that the statement calls. */
  public Set<String> calledFunctions() {
    return calledFunctions;
  }

  /**
   * Binds what lies behind a barrier. EXPLAIN does not show its subqueries, nor a failure its
   * values.
   */
  public <T> T privately(String name, Supplier<T> binding) {
    int shown = deferred.size();
    barriers.push(name);
    try {
      return binding.get();
    } finally {
      barriers.pop();
      deferred.subList(shown, deferred.size()).clear();
    }
  }

  public List<Deferred> deferred() {
    return deferred;
  }

  public Plan plan(Relation relation) {
    return Optimizer.plan(relation, exprs, false);
  }

  @Override
  public Expr evaluate(Relation subquery) {
    DataType type = subquery.columns().get(0).type();
    if (!runsSubqueries) {
      Deferred value = new Deferred(deferred.size() + 1, subquery);
      deferred.add(value);
      return new Expr.Call(value, List.of(), type);
    }
    Object value = null;
    int rows = 0;
    try (BatchStream batches = query.run(plan(subquery), expansions > 0)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        rows += batch.size();
        if (rows > 1) {
          throw SingleValue.tooManyRows();
        }
        if (batch.size() == 1) {
          value = Values.get(type, batch.column(0), 0);
        }
      }
    } catch (RuntimeException e) {
      throw barriers.isEmpty() ? e : GuardedSource.conceal(barriers.getLast(), e);
    }
    return isShown && !secrets.isEmpty() && value != null
        ? Concealed.of(value, type)
        : new Expr.Literal(value, type);
  }
}
