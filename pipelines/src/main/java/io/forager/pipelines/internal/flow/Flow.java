package io.forager.pipelines.internal.flow;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.plan.Plan;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.command.DatasetClauses;
import io.forager.sql.internal.grammar.SqlParser.CreateDatasetContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.Inputs;
import io.forager.sql.internal.syntax.Syntax;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One dataset in one round. Its query is bound up to three times: to plan, with the pipeline's
 * other datasets standing in for their tables; to see what is new; and to run.
 */
public final class Flow {
  private static final String RESET_ALLOWED = "pipelines.reset.allowed";

  /** What an update asks of a dataset. {@code RESET} keeps the rows, and forgets what was read. */
  public enum Mode {
    NONE,
    NORMAL,
    RESET,
    FULL
  }

  /**
   * What a refresh is to write.
   *
   * @param commit ends the write
   * @param checkpoint is committed with the rows
   */
  public record Work(
      String description, long files, Consumer<TableWrite> commit, Checkpoint checkpoint) {}

  private final Workplace workplace;
  private final CreateDatasetContext statement;
  private final Dataset identity;
  private final boolean isNamed;
  private final Query query;
  private final DatasetTable table;
  private final Set<String> warnings = new LinkedHashSet<>();
  private Mode mode;
  private boolean wantsSpark;
  private @Nullable FlowInputs inputs;
  private @Nullable DatasetClauses declared;

  /** A dataset {@code isNamed} if the request picks it out, rather than asking the same of all. */
  public Flow(
      Workplace workplace,
      TableName name,
      CreateDatasetContext statement,
      Mode mode,
      boolean isNamed) {
    this.workplace = workplace;
    this.statement = statement;
    this.mode = mode;
    this.isNamed = isNamed;
    identity =
        new Dataset(
            name,
            DatasetClauses.kind(statement.datasetKind()),
            statement.PRIVATE() != null,
            List.of(),
            List.of(),
            null);
    query = workplace.newQuery();
    table =
        new DatasetTable(
            workplace.catalog(), query, identity.table(workplace.update().pipelineId()));
  }

  public TableName name() {
    return identity.name();
  }

  public TableName tableName() {
    return table.name();
  }

  public Mode mode() {
    return mode;
  }

  Dataset.Kind kind() {
    return identity.kind();
  }

  List<Field> columns() {
    return Objects.requireNonNull(declared).fields();
  }

  /** Checks the statement, and the right to read all that it names. It reads no rows. */
  public void plan(Siblings siblings) {
    if (inputs == null) {
      checkMode();
      wantsSpark = workplace.spark().isChosen() && kind() == Dataset.Kind.MATERIALIZED_VIEW;
      inputs =
          new FlowInputs(
              workplace,
              siblings,
              new Streams(
                  mode == Mode.NORMAL || mode == Mode.NONE ? table.checkpoint() : Checkpoint.NONE));
    }
    query.planning(
        () -> {
          Compilation compilation = compile(FlowInputs.Pass.PLAN);
          BoundQuery rows = BoundQuery.of(compilation, statement.query());
          StreamRules.check(kind(), rows.node(), inputs().streams().uses());
          declared = declare(compilation, rows);
          return Expectations.bind(compilation, statement, name(), columns());
        });
  }

  private void checkMode() {
    Table present = table.present();
    if (mode == Mode.RESET && kind() != Dataset.Kind.STREAMING_TABLE) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          name() + " is a materialized view, which has no checkpoint to reset");
    }
    if (present != null
        && mode == Mode.FULL
        && "false"
            .equalsIgnoreCase(
                DatasetClauses.properties(statement)
                    .getOrDefault(RESET_ALLOWED, present.parameters().get(RESET_ALLOWED)))) {
      String refusal =
          name() + " allows no full refresh: its property " + RESET_ALLOWED + " is false";
      if (isNamed) {
        throw new ForagerException(ErrorCode.INVALID_OPERATION, refusal);
      }
      warnings.add(refusal + ". It is refreshed normally");
      mode = Mode.NORMAL;
    }
  }

  /** Its node of the graph, once it is planned. */
  public Dataset describe() {
    return new Dataset(
        name(), kind(), identity.isPrivate(), inputs().tablesRead(), inputs().pathsRead(), null);
  }

  /** What there is to do, now that the datasets before it are refreshed; null if nothing. */
  public @Nullable Work prepare() {
    return query
        .planning(
            () -> {
              Compilation compilation = compile(FlowInputs.Pass.SURVEY);
              BoundQuery rows = BoundQuery.of(compilation, statement.query());
              DatasetClauses clauses = declare(compilation, rows);
              // What its expectations use counts among its inputs.
              Expectations.bind(compilation, statement, name(), clauses.fields());
              inputs().streams().requireIntact();
              table.conform(
                  clauses.table(),
                  (kind() == Dataset.Kind.MATERIALIZED_VIEW && table.isOfKind(kind()))
                      || mode == Mode.FULL);
              boolean afresh = mode == Mode.FULL || table.isNew();
              return Optional.ofNullable(
                  kind() == Dataset.Kind.STREAMING_TABLE
                      ? inputs().streams().work(afresh, mode == Mode.RESET)
                      : new ViewChanges(inputs(), rows, clauses, Syntax.text(statement))
                          .since(afresh ? Checkpoint.NONE : table.checkpoint()));
            })
        .orElse(null);
  }

  /** What viewers should know of the input, once the refresh is prepared. */
  public List<String> warnings() {
    return Stream.of(warnings, inputs().warnings(), inputs().streams().warnings())
        .flatMap(Collection::stream)
        .toList();
  }

  /** Writes the rows, and commits them together with the checkpoint. */
  public Dataset.Refresh perform(Work work) {
    try (query) {
      return query.planning(
          () -> {
            // Spark reads whole tables, so a refresh of only what is new stays here.
            boolean onSpark = wantsSpark && !inputs().isNarrowed();
            Compilation compilation =
                compile(onSpark ? FlowInputs.Pass.SURVEY : FlowInputs.Pass.RUN);
            BoundQuery rows = BoundQuery.of(compilation, statement.query());
            DatasetClauses clauses = declare(compilation, rows);
            List<Field> columns = table.columns(clauses);
            Expectations expectations =
                Expectations.bind(
                    onSpark ? compile(FlowInputs.Pass.RUN) : compilation,
                    statement,
                    name(),
                    columns);
            Plan computed =
                onSpark
                    ? workplace
                        .spark()
                        .run(compilation, Syntax.text(statement.query()), inputs().siblings())
                    : compilation.plan(rows.relation());
            Plan plan = expectations.enforceOn(DatasetTable.fill(columns, clauses, computed));
            long written = table.write(plan, work);
            return new Dataset.Refresh(
                workplace.update().id(),
                Dataset.State.COMPLETED,
                System.currentTimeMillis(),
                table.settle(),
                written,
                work.files(),
                expectations.violations());
          });
    }
  }

  private Compilation compile(FlowInputs.Pass pass) {
    inputs().begin(pass);
    Compilation compilation = new Compilation(workplace.session(), query, inputs());
    if (pass != FlowInputs.Pass.RUN) {
      compilation.deferSubqueries();
    }
    return compilation;
  }

  /** The dataset's own filter and masks are no part of what its rows depend on. */
  private DatasetClauses declare(Compilation compilation, BoundQuery rows) {
    Compilation apart = new Compilation(compilation.session(), query, Inputs.PLAIN);
    apart.deferSubqueries();
    return DatasetClauses.of(apart, statement, tableName(), rows);
  }

  private FlowInputs inputs() {
    return Objects.requireNonNull(inputs, "The flow is not planned");
  }

  public static String count(long number, String noun) {
    return "%,d %s%s".formatted(number, noun, number == 1 ? "" : "s");
  }
}
