package io.forager.sql.internal.command;

import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Field;
import io.forager.catalog.History;
import io.forager.catalog.TableName;
import io.forager.sql.internal.grammar.SqlParser.DescribeHistoryContext;
import io.forager.sql.internal.grammar.SqlParser.HistoryChangeContext;
import io.forager.sql.internal.grammar.SqlParser.HistoryReportContext;
import io.forager.sql.internal.grammar.SqlParser.HistorySubjectContext;
import io.forager.sql.internal.grammar.SqlParser.RestoreMetadataContext;
import io.forager.sql.internal.grammar.SqlParser.ShowDroppedTablesContext;
import io.forager.sql.internal.grammar.SqlParser.ShowPastTableContext;
import io.forager.sql.internal.grammar.SqlParser.UndropTableContext;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Syntax;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Statements about earlier versions and dropped tables. */
final class HistoryCommands {
  private final SessionState session;
  private final History history;

  HistoryCommands(SessionState session) {
    this.session = session;
    this.history = session.catalog().history();
  }

  Answer report(HistoryReportContext report) {
    if (report instanceof DescribeHistoryContext describe) {
      return versions(describe);
    }
    if (report instanceof ShowPastTableContext show) {
      History.Definition past =
          history.definition(
              session.table(session.tableName(show.qualifiedName())).name(),
              number(show.INTEGER()));
      return CreateStatements.answer(past.table(), past.constraints());
    }
    return droppedTables((ShowDroppedTablesContext) report);
  }

  void change(HistoryChangeContext change) {
    if (change instanceof RestoreMetadataContext restore) {
      HistorySubjectContext subject = restore.historySubject();
      if (subject.database != null) {
        history.restoreDatabase(database(subject), number(restore.INTEGER()));
      } else {
        history.restoreTable(table(subject), number(restore.INTEGER()));
      }
    } else {
      history.undrop(session.tableName(((UndropTableContext) change).qualifiedName()));
    }
  }

  private Answer versions(DescribeHistoryContext describe) {
    HistorySubjectContext subject = describe.historySubject();
    List<History.Version> versions =
        subject.database != null
            ? history.databaseVersions(database(subject))
            : history.tableVersions(table(subject));
    return Answer.of(
        List.of(
            new Field("version", DataType.BIGINT),
            new Field("timestamp", DataType.TIMESTAMP),
            new Field("principal", DataType.STRING),
            new Field("operation", DataType.STRING)),
        versions.stream()
            .limit(describe.INTEGER() == null ? Long.MAX_VALUE : number(describe.INTEGER()))
            .map(
                each ->
                    Answer.row(
                        each.number(),
                        timestamp(each.millis()),
                        each.principal(),
                        each.operation()))
            .toList());
  }

  private Answer droppedTables(ShowDroppedTablesContext show) {
    DatabaseName database =
        show.qualifiedName() == null
            ? session.database()
            : session.databaseName(show.qualifiedName());
    return Answer.of(
        List.of(
            new Field("namespace", DataType.STRING),
            new Field("tableName", DataType.STRING),
            new Field("tableType", DataType.STRING),
            new Field("droppedAt", DataType.TIMESTAMP),
            new Field("expiresAt", DataType.TIMESTAMP)),
        history.droppedTables(database).stream()
            .map(
                table ->
                    Answer.row(
                        database.name(),
                        table.name().name(),
                        Describe.kind(table.kind()),
                        timestamp(table.droppedMillis()),
                        timestamp(table.expiryMillis())))
            .toList());
  }

  private TableName table(HistorySubjectContext subject) {
    return Syntax.at(
        subject.start, () -> session.table(session.tableName(subject.qualifiedName())).name());
  }

  private DatabaseName database(HistorySubjectContext subject) {
    return session.databaseName(subject.qualifiedName());
  }

  private LocalDateTime timestamp(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), session.variables().zone());
  }

  private static long number(TerminalNode digits) {
    return new BigInteger(digits.getText()).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
  }
}
