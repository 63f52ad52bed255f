package io.forager.sql.internal.command;

import io.forager.catalog.Table;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.AlterDatabaseContext;
import io.forager.sql.internal.grammar.SqlParser.AlterPolicyContext;
import io.forager.sql.internal.grammar.SqlParser.AlterTableContext;
import io.forager.sql.internal.grammar.SqlParser.AnalyzeTableContext;
import io.forager.sql.internal.grammar.SqlParser.AnalyzeTablesContext;
import io.forager.sql.internal.grammar.SqlParser.BeginContext;
import io.forager.sql.internal.grammar.SqlParser.CacheContext;
import io.forager.sql.internal.grammar.SqlParser.ChangeAccessContext;
import io.forager.sql.internal.grammar.SqlParser.ChangeConnectionContext;
import io.forager.sql.internal.grammar.SqlParser.ChangeDatasetContext;
import io.forager.sql.internal.grammar.SqlParser.ChangeHistoryContext;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.CreateDatabaseContext;
import io.forager.sql.internal.grammar.SqlParser.CreateFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.CreateTableContext;
import io.forager.sql.internal.grammar.SqlParser.CreateViewContext;
import io.forager.sql.internal.grammar.SqlParser.DropDatabaseContext;
import io.forager.sql.internal.grammar.SqlParser.DropFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.DropTableContext;
import io.forager.sql.internal.grammar.SqlParser.EndTransactionContext;
import io.forager.sql.internal.grammar.SqlParser.ExplainContext;
import io.forager.sql.internal.grammar.SqlParser.InsertContext;
import io.forager.sql.internal.grammar.SqlParser.LoadDataContext;
import io.forager.sql.internal.grammar.SqlParser.RefreshTableContext;
import io.forager.sql.internal.grammar.SqlParser.RepairTableContext;
import io.forager.sql.internal.grammar.SqlParser.ReportAccessContext;
import io.forager.sql.internal.grammar.SqlParser.ReportConnectionContext;
import io.forager.sql.internal.grammar.SqlParser.ReportHistoryContext;
import io.forager.sql.internal.grammar.SqlParser.SelectContext;
import io.forager.sql.internal.grammar.SqlParser.SetContext;
import io.forager.sql.internal.grammar.SqlParser.ShowCreateTableContext;
import io.forager.sql.internal.grammar.SqlParser.TruncateContext;
import io.forager.sql.internal.grammar.SqlParser.UncacheContext;
import io.forager.sql.internal.grammar.SqlParser.UseContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Sends each statement to the code that carries it out. */
public final class Commands {
  private Commands() {}

  public static Answer run(Compilation compilation, CommandContext command) {
    if (command instanceof SelectContext select) {
      BoundQuery query = BoundQuery.of(compilation, select.query());
      return new Answer(query.fields(), compilation.plan(query.relation()));
    }
    Answer report = report(compilation, command);
    if (report != null) {
      return report;
    }
    if (command instanceof InsertContext insert) {
      return Answer.written(Inserts.run(compilation, insert));
    }
    if (command instanceof CreateTableContext create) {
      return Answer.written(new CreateTable(compilation, create).run());
    }
    change(compilation, command);
    return Answer.NONE;
  }

  /** The statement's columns, with no rows. */
  public static Answer describe(Compilation compilation, CommandContext command) {
    compilation.deferSubqueries();
    if (command instanceof SelectContext select) {
      return new Answer(BoundQuery.of(compilation, select.query()).fields(), null);
    }
    Answer report = report(compilation, command);
    return report == null ? Answer.NONE : new Answer(report.columns(), null);
  }

  public static boolean givesRows(CommandContext command) {
    return switch (command.start.getType()) {
      case SqlParser.SHOW, SqlParser.DESCRIBE, SqlParser.DESC, SqlParser.EXPLAIN -> true;
      default ->
          command instanceof SelectContext
              || (command instanceof SetContext set && SetCommands.shows(set));
    };
  }

  /** The answer to a statement that changes nothing; null for any other. */
  private static @Nullable Answer report(Compilation compilation, CommandContext command) {
    SessionState session = compilation.session();
    if (command instanceof ExplainContext explain) {
      return Explain.run(compilation, explain);
    }
    if (command instanceof ReportHistoryContext report) {
      return new HistoryCommands(session).report(report.historyReport());
    }
    if (command instanceof ReportAccessContext report) {
      return new AccessReports(session).run(report.accessReport());
    }
    if (command instanceof ReportConnectionContext report) {
      return new ConnectionCommands(compilation).report(report.connectionReport());
    }
    if (command instanceof SetContext set) {
      return SetCommands.show(session.variables(), set);
    }
    if (command instanceof ShowCreateTableContext show) {
      Table table = session.table(show.qualifiedName());
      String definition = new DatasetCommands(compilation).definition(table);
      return definition != null
          ? CreateStatements.answer(definition)
          : CreateStatements.answer(table, session.catalog().constraints(table.name()));
    }
    return switch (command.start.getType()) {
      case SqlParser.SHOW -> new Show(compilation).run(command);
      case SqlParser.DESCRIBE, SqlParser.DESC -> new Describe(compilation).run(command);
      default -> null;
    };
  }

  private static void change(Compilation compilation, CommandContext command) {
    SessionState session = compilation.session();
    if (command instanceof UseContext use) {
      session.use(session.databaseName(use.qualifiedName()));
    } else if (command instanceof BeginContext) {
      session.transaction().begin();
    } else if (command instanceof EndTransactionContext end) {
      if (end.COMMIT() != null) {
        session.transaction().commit();
      } else {
        session.transaction().rollback();
      }
    } else if (command instanceof ChangeHistoryContext change) {
      new HistoryCommands(session).change(change.historyChange());
    } else if (command instanceof ChangeAccessContext change) {
      new AccessChanges(compilation).run(change.accessChange());
    } else if (command instanceof ChangeConnectionContext change) {
      new ConnectionCommands(compilation).change(change.connectionChange());
    } else if (command instanceof CreateDatabaseContext create) {
      Databases.create(session, create);
    } else if (command instanceof AlterDatabaseContext alter) {
      Databases.alter(session, alter);
    } else if (command instanceof DropDatabaseContext drop) {
      Databases.drop(session, drop);
    } else if (command instanceof LoadDataContext load) {
      FileCommands.load(compilation, load);
    } else if (command instanceof TruncateContext truncate) {
      FileCommands.truncate(compilation, truncate);
    } else if (command instanceof AlterPolicyContext alter) {
      PolicyClauses.alter(compilation, alter);
    } else if (command instanceof AlterTableContext alter) {
      new AlterTable(compilation, alter).run();
    } else if (command instanceof DropTableContext drop) {
      drop(session, drop);
    } else if (command instanceof CreateViewContext create) {
      Views.create(compilation, create);
    } else if (command instanceof CreateFunctionContext create) {
      FunctionCommands.create(compilation, create);
    } else if (command instanceof DropFunctionContext drop) {
      FunctionCommands.drop(session, drop);
    } else if (command instanceof AnalyzeTableContext analyze) {
      Analyze.table(compilation, analyze);
    } else if (command instanceof AnalyzeTablesContext analyze) {
      Analyze.tables(compilation, analyze);
    } else if (command instanceof RepairTableContext repair) {
      new Repair(compilation, session.table(repair.qualifiedName()))
          .run(repair.DROP() == null, repair.action != null && repair.ADD() == null);
    } else if (command instanceof CacheContext cache) {
      Views.cache(compilation, cache);
    } else if (command instanceof UncacheContext uncache) {
      if (uncache.qualifiedName() != null && uncache.ifExists() == null) {
        session.table(uncache.qualifiedName());
      }
    } else if (command instanceof RefreshTableContext refresh) {
      new DatasetCommands(compilation).refresh(refresh);
    } else if (command instanceof ChangeDatasetContext change) {
      new DatasetCommands(compilation).run(change.datasetChange());
    } else {
      SetCommands.change(compilation, command);
    }
  }

  private static void drop(SessionState session, DropTableContext drop) {
    Table temporary = session.temporaryView(drop.qualifiedName());
    if (temporary != null) {
      session.temporaryViews().remove(temporary.name().name());
      return;
    }
    Clauses.tolerating(
        drop.ifExists() != null,
        Clauses.MISSING,
        () -> {
          Table table = session.table(drop.qualifiedName());
          Views.checkKind(table, drop.VIEW() != null, "DROP");
          session.catalog().dropTable(table.name(), drop.PURGE() != null);
        });
  }
}
