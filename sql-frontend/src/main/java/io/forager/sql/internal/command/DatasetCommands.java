package io.forager.sql.internal.command;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Cancellation;
import io.forager.catalog.internal.pipeline.DatasetStatements;
import io.forager.catalog.internal.pipeline.DatasetStatements.Existing;
import io.forager.catalog.internal.pipeline.DatasetStatements.Started;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Schedule;
import io.forager.sql.internal.dataset.UpdateFollower;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.CreateDatasetContext;
import io.forager.sql.internal.grammar.SqlParser.DatasetChangeContext;
import io.forager.sql.internal.grammar.SqlParser.DatasetKindContext;
import io.forager.sql.internal.grammar.SqlParser.DropDatasetContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.RefreshTableContext;
import io.forager.sql.internal.grammar.SqlParser.ScheduleContext;
import io.forager.sql.internal.grammar.SqlParser.ScheduleDatasetContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.Variables;
import io.forager.sql.internal.syntax.Syntax;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out the statements on materialized views and streaming tables. */
final class DatasetCommands {
  private static final Map<Integer, ChronoUnit> UNITS =
      Map.of(
          SqlParser.SECOND,
          ChronoUnit.SECONDS,
          SqlParser.SECONDS,
          ChronoUnit.SECONDS,
          SqlParser.MINUTE,
          ChronoUnit.MINUTES,
          SqlParser.MINUTES,
          ChronoUnit.MINUTES,
          SqlParser.HOUR,
          ChronoUnit.HOURS,
          SqlParser.HOURS,
          ChronoUnit.HOURS,
          SqlParser.DAY,
          ChronoUnit.DAYS,
          SqlParser.DAYS,
          ChronoUnit.DAYS,
          SqlParser.WEEK,
          ChronoUnit.WEEKS,
          SqlParser.WEEKS,
          ChronoUnit.WEEKS);

  private final Compilation compilation;
  private final SessionState session;

  DatasetCommands(Compilation compilation) {
    this.compilation = compilation;
    this.session = compilation.session();
  }

  void run(DatasetChangeContext change) {
    if (change instanceof CreateDatasetContext create) {
      create(create);
    } else if (change instanceof DropDatasetContext drop) {
      Clauses.tolerating(
          drop.ifExists() != null,
          Clauses.MISSING,
          () ->
              session
                  .catalog()
                  .dropTable(
                      dataset(drop.qualifiedName(), drop.datasetKind()), drop.PURGE() != null));
    } else {
      ScheduleDatasetContext alter = (ScheduleDatasetContext) change;
      statements()
          .schedule(
              dataset(alter.qualifiedName(), alter.datasetKind()), schedule(alter.schedule()));
    }
  }

  void refresh(RefreshTableContext refresh) {
    // Nothing about an ordinary table is cached, so it only has to exist.
    if (refresh.datasetKind() != null
        || refresh.FULL() != null
        || Dataset.Kind.of(session.table(refresh.qualifiedName())) != null) {
      TableName name = dataset(refresh.qualifiedName(), refresh.datasetKind());
      update(() -> statements().refresh(name, refresh.FULL() != null), refresh.ASYNC() == null);
    }
  }

  /** The statement that defined a standalone dataset, if the caller may see its pipeline. */
  @Nullable String definition(Table table) {
    if (Dataset.Kind.of(table) == null || !ServiceSource.isForager(session.catalog())) {
      return null;
    }
    Pipelines pipelines = Pipelines.of(session.catalog());
    String id = pipelines.lineage(table.name()).pipelineId();
    return id == null || pipelines.get(id).standalone() == null
        ? null
        : pipelines.sources(id).get(0).text();
  }

  private void create(CreateDatasetContext create) {
    if (create.PRIVATE() != null) {
      throw Syntax.error(
          create, ErrorCode.INVALID_QUERY, "Only a pipeline's source can define a PRIVATE dataset");
    }
    if (create.ifNotExists() != null && create.OR() != null) {
      throw Syntax.error(
          create.ifNotExists(),
          ErrorCode.SYNTAX_ERROR,
          "IF NOT EXISTS cannot go with OR REPLACE or OR REFRESH");
    }
    TableName name = session.tableName(create.qualifiedName());
    PipelineSpec spec =
        PipelineSpec.of(name.toString(), session.database(), List.of())
            .withConfiguration(Map.of(Variables.ZONE, session.variables().zone().getId()))
            .withTrigger(false, schedule(create.schedule()));
    Existing existing =
        create.OR() == null
            ? (create.ifNotExists() == null ? Existing.FAIL : Existing.KEEP)
            : (create.REPLACE() == null ? Existing.REFRESH : Existing.REPLACE);
    DatasetStatements.Definition definition =
        new DatasetStatements.Definition(
            name, DatasetClauses.kind(create.datasetKind()), Syntax.text(create), spec);
    update(() -> statements().define(definition, existing), true);
  }

  private void update(Supplier<@Nullable Started> start, boolean waits) {
    UpdateFollower follower = new UpdateFollower(session.catalog(), compilation.query().engine());
    Started started = start.get();
    while (started != null && !started.asAsked()) {
      follower.yieldTo(started.updateId());
      Cancellation.check();
      started = start.get();
    }
    if (started != null && (waits || !follower.hasServer())) {
      UpdateFollower.requireCompleted(follower.await(started.updateId(), Cancellation::check));
    }
  }

  private TableName dataset(QualifiedNameContext name, @Nullable DatasetKindContext kind) {
    Table table = session.table(name);
    if (kind != null && Dataset.Kind.of(table) != DatasetClauses.kind(kind)) {
      throw Syntax.error(
          name,
          ErrorCode.INVALID_OPERATION,
          table.name() + " is not a " + DatasetClauses.kind(kind).words());
    }
    return table.name();
  }

  private @Nullable Schedule schedule(@Nullable ScheduleContext clause) {
    if (clause == null) {
      return null;
    }
    if (clause.CRON() != null) {
      return Schedule.cron(
          Syntax.string(clause.cron),
          clause.zone == null ? session.variables().zone().getId() : Syntax.string(clause.zone));
    }
    ChronoUnit unit = UNITS.get(clause.unit().start.getType());
    if (unit == null) {
      throw Syntax.error(
          clause.unit(),
          ErrorCode.INVALID_ARGUMENT,
          "A schedule counts in seconds, minutes, hours, days or weeks; use CRON");
    }
    return Schedule.every(
        unit.getDuration().multipliedBy(Syntax.integer(clause.INTEGER().getSymbol())));
  }

  private DatasetStatements statements() {
    return ServiceSource.of(session.catalog(), DatasetStatements.class);
  }
}
