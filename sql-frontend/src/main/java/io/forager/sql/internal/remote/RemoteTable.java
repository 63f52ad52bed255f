package io.forager.sql.internal.remote;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.plan.ExternalSource;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A table or query of another database, which is sent the columns and filters that it can use. */
public final class RemoteTable implements ExternalSource {
  /** Large, so that a join streams it rather than holding it. */
  private static final double GUESSED_ROWS = 1e6;

  private final String name;
  private final RemoteDatabase database;
  private final String from;
  private final List<RemoteColumn> columns;

  private RemoteTable(
      String name, RemoteDatabase database, String from, List<RemoteColumn> columns) {
    this.name = name;
    this.database = database;
    this.from = from;
    this.columns = columns;
  }

  /**
   * Asks the database for the columns.
   *
   * @param from what may follow FROM there
   */
  public static RemoteTable of(String name, RemoteDatabase database, String from) {
    Vendor vendor = database.vendor();
    vendor.checkOneStatement(from);
    try (RemoteCursor empty =
        new RemoteCursor(database, "SELECT * FROM " + from + " WHERE 1 = 0")) {
      return new RemoteTable(
          name,
          database,
          from,
          empty.read(
              cursor -> {
                ResultSetMetaData described = cursor.rows().getMetaData();
                List<RemoteColumn> columns = new ArrayList<>();
                for (int position = 1; position <= described.getColumnCount(); position++) {
                  columns.add(vendor.column(described, position));
                }
                if (cursor.next() || columns.isEmpty()) {
                  throw new SQLException("that is no table or query with columns");
                }
                return columns;
              }));
    }
  }

  /** A query as it may follow FROM, even if it ends in a semicolon or a comment. */
  public static String subquery(String query) {
    String text = query.strip();
    while (text.endsWith(";")) {
      text = text.substring(0, text.length() - 1).strip();
    }
    return "(" + text + (text.contains("--") || text.contains("#") ? "\n" : "") + ") remote";
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Object identity() {
    return List.of(database, from);
  }

  @Override
  public List<Field> columns() {
    return columns.stream().map(RemoteColumn::field).toList();
  }

  @Override
  public double estimateRows(List<Expr> filters) {
    return GUESSED_ROWS / (1 + filters.size());
  }

  @Override
  public boolean decidesByPartition(Expr filter) {
    return false;
  }

  @Override
  public double estimateDistinct(int column) {
    return GUESSED_ROWS;
  }

  @Override
  public String request(List<Integer> wanted, List<Expr> filters) {
    Vendor vendor = database.vendor();
    RemoteFilters writer = new RemoteFilters(vendor, columns);
    List<String> names =
        wanted.stream().map(column -> vendor.quote(columns.get(column).field().name())).toList();
    List<String> conditions =
        filters.stream().flatMap(filter -> writer.text(filter).stream()).toList();
    return "SELECT "
        + (names.isEmpty() ? "1" : String.join(", ", names))
        + " FROM "
        + from
        + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
  }

  @Override
  public Flow open(Execution execution, List<Integer> wanted, List<Expr> filters) {
    List<RemoteColumn> read = wanted.stream().map(columns::get).toList();
    String sql = request(wanted, filters);
    return Flow.of(
        read.stream().map(column -> column.field().type()).toList(),
        new Pipeline(
            1,
            () -> {
              RemoteCursor cursor = new RemoteCursor(database, sql);
              execution.own(cursor::close);
              return new RemoteScan(cursor, read, execution.zone());
            }));
  }
}
