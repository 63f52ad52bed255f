package io.forager.sql.internal.command;

import io.forager.catalog.Constraint;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.write.FolderWrite;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.bind.InsertBinder;
import io.forager.sql.internal.grammar.SqlParser.InsertContext;
import io.forager.sql.internal.grammar.SqlParser.InsertionContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries out INSERT. Of several in one statement, none commits before all have their files. */
final class Inserts implements AutoCloseable {
  private record Target(RowsWrite write, boolean overwrites) {}

  private final Compilation compilation;
  private final InsertBinder binder;
  private final List<Runnable> commits = new ArrayList<>();
  private final List<Runnable> cleanUps = new ArrayList<>();
  private final List<Location> folders = new ArrayList<>();
  private final Map<TableName, Target> targets = new HashMap<>();

  private Inserts(Compilation compilation, InsertContext statement) {
    this.compilation = compilation;
    binder = new InsertBinder(compilation, statement);
  }

  /** Returns the count of rows written. */
  static long run(Compilation compilation, InsertContext statement) {
    try (Inserts inserts = new Inserts(compilation, statement)) {
      long rows = 0;
      for (InsertionContext each : statement.insertion()) {
        rows += each.DIRECTORY() == null ? inserts.intoTable(each) : inserts.intoFolder(each);
      }
      inserts.commits.forEach(Runnable::run);
      return rows;
    }
  }

  @Override
  public void close() {
    cleanUps.forEach(Runnable::run);
  }

  private long intoTable(InsertionContext insert) {
    Table table = compilation.session().table(insert.qualifiedName());
    WriteLayout layout =
        Syntax.at(insert.qualifiedName().start, () -> RowsWrite.layout(compilation.query(), table));
    Partitions partitions = new Partitions(compilation, table);
    Map<Integer, String> named =
        insert.partitionSpec() == null ? Map.of() : partitions.staticValues(insert.partitionSpec());
    List<Constraint> constraints = compilation.session().catalog().constraints(table.name());
    Relation rows = new InsertColumns(compilation, layout, named, constraints).bind(binder, insert);
    if (insert.ifNotExists() != null) {
      if (named.isEmpty() || named.size() < table.partitionKeys().size()) {
        throw Syntax.error(
            insert.ifNotExists(),
            ErrorCode.INVALID_QUERY,
            "IF NOT EXISTS needs a value for each partition key");
      }
      if (!partitions.matching(insert.partitionSpec()).isEmpty()) {
        return 0;
      }
    }
    Plan plan = compilation.plan(rows);
    RowsWrite write = begin(insert, table, layout, named);
    write.enforce(constraints, check -> InsertBinder.check(compilation, check, layout.columns()));
    return write.write(plan);
  }

  /** A table gets one commit, so that readers see all of its inserts or none. */
  private RowsWrite begin(
      InsertionContext insert, Table table, WriteLayout layout, Map<Integer, String> named) {
    boolean overwrites = insert.OVERWRITE() != null;
    Target earlier = targets.get(table.name());
    if (earlier == null) {
      RowsWrite write = RowsWrite.into(compilation.query(), table, layout, named);
      targets.put(table.name(), new Target(write, overwrites));
      cleanUps.add(write::close);
      commits.add(() -> write.commit(overwrites));
      return write;
    }
    if (earlier.overwrites != overwrites) {
      throw Syntax.unsupported(insert, "Both adding to and overwriting one table in a statement");
    }
    return earlier.write.alongside(named);
  }

  private long intoFolder(InsertionContext insert) {
    TableClauses clauses = new TableClauses(insert, insert.tableClause());
    String path =
        insert.string() != null
            ? Syntax.string(insert.string())
            : clauses.options().getOrDefault("path", "");
    BoundQuery rows = binder.query(insert.query());
    FolderWrite write =
        new FolderWrite(
            compilation.query(), Clauses.userPath(path, insert.LOCAL() != null, insert));
    cleanUps.add(write::close);
    if (folders.stream()
        .anyMatch(other -> other.contains(write.folder()) || write.folder().contains(other))) {
      throw Syntax.error(
          insert, ErrorCode.INVALID_ARGUMENT, "The statement writes " + write.folder() + " twice");
    }
    folders.add(write.folder());
    commits.add(write::commit);
    return write.write(
        clauses.describeFiles(rows.fields(), write.folder()), compilation.plan(rows.relation()));
  }
}
