package io.forager.testing.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes random queries that DuckDB and Spark read alike, and whose rows no order can change. */
public final class RandomQueries {
  private static final int DEPTH = 3;

  private final Dice dice;
  private final int distinct;
  private final boolean deep;
  private int aliases;

  /**
   * Prepares one query.
   *
   * @param rows as given to {@link RandomTables#queries}
   * @param deep whether subqueries stand anywhere and reach out any distance, which Spark refuses
   */
  public RandomQueries(long seed, int rows, boolean deep) {
    this.dice = new Dice(seed);
    this.distinct = RandomTables.distinct(rows);
    this.deep = deep;
  }

  public String query() {
    List<Column> columns = Stream.generate(this::column).limit(3).distinct().toList();
    return query(deep && dice.chance(50) ? DEPTH : DEPTH - 1, List.of(), columns);
  }

  /** A query of the given columns. It may use the tables whose aliases are {@code outer}. */
  private String query(int depth, List<String> outer, List<Column> columns) {
    if (depth > 0 && dice.chance(12)) {
      String operator =
          dice.pick(
              "UNION",
              "UNION ALL",
              "UNION ALL",
              "INTERSECT",
              "EXCEPT",
              "INTERSECT ALL",
              "EXCEPT ALL");
      return "(%s) %s (%s)"
          .formatted(
              query(depth - 1, far(outer), columns),
              operator,
              query(depth - 1, far(outer), columns));
    }
    List<String> own = new ArrayList<>();
    String from = from(depth, far(outer), own);
    List<String> visible = Stream.of(own, own, far(outer)).flatMap(List::stream).toList();
    List<String> tests = new ArrayList<>();
    if (!outer.isEmpty() && dice.chance(deep ? 40 : 90)) {
      tests.add(link(own, outer));
    }
    if (dice.chance(60)) {
      tests.add(
          depth > 0 && dice.chance(40) ? subqueryTest(depth, visible) : condition(depth, visible));
    }
    String rows =
        " FROM " + from + (tests.isEmpty() ? "" : " WHERE " + String.join(" AND ", tests));
    boolean free = deep || outer.isEmpty();
    if (free && dice.chance(30)) {
      return grouped(columns, own, rows);
    }
    String items =
        items(
            columns,
            column ->
                free && dice.chance(10) ? window(column, own) : value(column, depth, visible));
    String select = "SELECT " + (dice.chance(15) ? "DISTINCT " : "") + items + rows;
    if (!free || !dice.chance(12)) {
      return select;
    }
    String order =
        IntStream.rangeClosed(1, columns.size())
            .mapToObj(i -> i + direction())
            .collect(joining(", "));
    return select
        + " ORDER BY "
        + order
        + " LIMIT "
        + (1 + dice.below(distinct))
        + " OFFSET "
        + dice.below(2);
  }

  private List<String> far(List<String> outer) {
    return deep ? outer : List.of();
  }

  private String grouped(List<Column> columns, List<String> own, String rows) {
    Map<Column, String> keys = new EnumMap<>(Column.class);
    for (int i = dice.below(4); i > 0; i--) {
      Column key = dice.chance(70) ? dice.pick(columns) : column();
      keys.put(key, name(key, own));
    }
    Function<Column, String> item =
        column ->
            keys.containsKey(column) && dice.chance(80) ? keys.get(column) : aggregate(column, own);
    Column tested = column();
    return "SELECT "
        + items(columns, item)
        + rows
        + (keys.isEmpty() ? "" : " GROUP BY " + grouping(List.copyOf(keys.values())))
        + (dice.chance(25)
            ? " HAVING " + aggregate(tested, own) + comparison() + constant(tested)
            : "");
  }

  /** No set is empty: over no rows, DuckDB gives a row for such a set and Spark does not. */
  private String grouping(List<String> keys) {
    String all = String.join(", ", keys);
    if (keys.size() == 1 || dice.chance(60)) {
      return all;
    }
    String rest = String.join(", ", keys.subList(1, keys.size()));
    return dice.pick(
            "%s, ROLLUP (%s)", "%s, CUBE (%s)", "GROUPING SETS ((%1$s), (%2$s), (%1$s, %2$s))")
        .formatted(keys.get(0), rest);
  }

  /** Peers get the same result from each of these, so the order among them cannot matter. */
  private String window(Column column, List<String> tables) {
    String function = dice.pick("min(%s)", "max(%s)");
    Column key = column();
    String frame = dice.pick("", "RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
    if (key == Column.A || key == Column.B) {
      frame = dice.pick(frame, "RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING");
    }
    if (column == Column.B) {
      function = dice.pick("rank()", "dense_rank()", "sum(%s)", "count(%s)");
    }
    return "%s OVER (%s ORDER BY %s%s %s)"
        .formatted(
            function.formatted(name(column, tables)),
            dice.chance(60) ? "PARTITION BY " + name(column(), tables) : "",
            name(key, tables),
            direction(),
            function.endsWith("rank()") ? "" : frame);
  }

  private String from(int depth, List<String> outer, List<String> tables) {
    StringBuilder from = new StringBuilder(source(depth, outer, tables));
    for (int joins = 0; joins < depth && dice.chance(50); joins++) {
      String kind = dice.pick("", "", "", "LEFT", "LEFT", "SEMI", "ANTI", "RIGHT", "FULL");
      // DuckDB takes no FULL JOIN of rows that depend on an outer query.
      kind = outer.isEmpty() ? kind : kind.replace("FULL", "LEFT");
      List<String> right = new ArrayList<>();
      String source = source(depth, kind.isEmpty() ? outer : List.of(), right);
      List<String> both = Stream.concat(tables.stream(), right.stream()).toList();
      String on = link(tables, right);
      on += dice.chance(15) ? " AND " + link(tables, right) : "";
      on +=
          dice.chance(25)
              ? dice.pick(" AND ", " AND ", isSmall() ? " OR " : " AND ") + condition(0, both)
              : "";
      from.append(" %s JOIN %s ON %s".formatted(kind, source, on));
      if (!kind.equals("SEMI") && !kind.equals("ANTI")) {
        tables.addAll(right);
      }
    }
    return from.toString();
  }

  private String source(int depth, List<String> outer, List<String> tables) {
    String alias = "q" + aliases++;
    tables.add(alias);
    String table = dice.chance(3) ? RandomTables.EMPTY : dice.pick(RandomTables.FILLED);
    return (depth > 0 && dice.chance(25) ? "(" + query(depth - 1, outer, Column.ALL) + ")" : table)
        + " "
        + alias;
  }

  /** Relates two sides. Of large tables, few pairs pass. */
  private String link(List<String> left, List<String> right) {
    Column column = column();
    column = column == Column.B && !isSmall() ? Column.A : column;
    String operator = isSmall() && dice.chance(20) ? comparison() : " = ";
    return "(" + name(column, left) + operator + name(comparable(column), right) + ")";
  }

  private String subqueryTest(int depth, List<String> tables) {
    String not = dice.chance(40) ? " NOT" : "";
    Column column = column();
    return switch (dice.below(5)) {
      case 0, 1 -> not + " EXISTS (" + query(depth - 1, tables, List.of(column)) + ")";
      case 2 ->
          "(" + name(column, tables) + comparison() + scalarSubquery(column, depth, tables) + ")";
      default ->
          "(%s%s IN (%s))"
              .formatted(
                  value(column, 0, tables),
                  not,
                  query(depth - 1, dice.chance(40) ? tables : List.of(), List.of(column)));
    };
  }

  private String scalarSubquery(Column column, int depth, List<String> tables) {
    List<String> own = new ArrayList<>();
    String from = from(depth - 1, far(tables), own);
    String where = dice.chance(80) ? " WHERE " + link(own, tables) : "";
    return "(SELECT " + aggregate(column, own) + " FROM " + from + where + ")";
  }

  private String condition(int depth, List<String> tables) {
    String not = dice.chance(40) ? " NOT" : "";
    Column column = column();
    String name = name(column, tables);
    String test =
        switch (dice.below(depth <= 0 ? 8 : deep ? 13 : 10)) {
          case 0 -> value(column, 0, tables) + comparison() + value(comparable(column), 0, tables);
          case 1, 2 -> name + comparison() + constant(comparable(column));
          case 3 -> name + " IS" + not + " NULL";
          case 4 ->
              name
                  + not
                  + " IN ("
                  + constant(column)
                  + ", "
                  + (dice.chance(20) ? "NULL" : constant(column))
                  + ")";
          case 5 -> name + not + " BETWEEN " + constant(column) + " AND " + constant(column);
          case 6 ->
              name(Column.S, tables)
                  + not
                  + " LIKE "
                  + dice.pick("'k1%'", "'%1'", "'%k_'", "'%2%'", "''");
          case 7, 8, 9 ->
              (dice.chance(15) ? "NOT " : "")
                  + condition(depth - 1, tables)
                  + dice.pick(" AND ", " OR ", " OR ")
                  + condition(depth - 1, tables);
          default -> subqueryTest(depth, tables);
        };
    return "(" + test + ")";
  }

  private String value(Column column, int depth, List<String> tables) {
    String name = name(column, tables);
    return switch (dice.below(depth > 0 ? 16 : 14)) {
      case 0 -> "coalesce(" + name + ", " + constant(column) + ")";
      case 1 ->
          dice.pick("nullif(", "greatest(", "least(") + name + ", " + name(column, tables) + ")";
      case 2, 3 -> computed(column, name, tables);
      case 4 -> dice.chance(30) ? constant(column) : name;
      case 14 -> {
        String test = condition(depth - 1, tables);
        yield "CASE WHEN %s THEN %s WHEN NOT %s THEN %s END"
            .formatted(test, name, test, constant(column));
      }
      case 15 -> scalarSubquery(column, depth, tables);
      default -> name;
    };
  }

  private String computed(Column column, String name, List<String> tables) {
    String form =
        switch (column) {
          case A, B -> dice.pick("(%s + %s)", "(%s - %s)", "(%s %% 3)", "abs(%s)");
          case C -> "(%s %% 5)";
          case D -> dice.pick("(%s + %s)", "(%s * 2)", "CAST(round(%s, 1) AS DECIMAL(20,2))");
          case F -> dice.pick("(%s + %s)", "(%s * 2)");
          case S -> dice.pick("(%s || %s)", "upper(%s)", "substring(%s, 1, 2)", "trim(%s)");
          case T -> dice.pick("(%s + 1)", "last_day(%s)");
        };
    return form.formatted(name, name(column, tables));
  }

  private String aggregate(Column column, List<String> tables) {
    String call =
        switch (dice.below(
            column == Column.A || column == Column.B
                ? 7
                : column == Column.D || column == Column.F ? 4 : 2)) {
          case 0 -> "min(" + name(column, tables) + ")";
          case 1 -> "max(" + name(column, tables) + ")";
          case 2, 3 -> dice.pick("sum(", "sum(", "sum(DISTINCT ") + name(column, tables) + ")";
          case 4 -> "count(*)";
          default -> dice.pick("count(", "count(DISTINCT ") + name(column(), tables) + ")";
        };
    return call + (dice.chance(15) ? " FILTER (WHERE " + condition(0, tables) + ")" : "");
  }

  private String items(List<Column> columns, Function<Column, String> item) {
    return columns.stream()
        .map(column -> item.apply(column) + " AS " + column)
        .collect(joining(", "));
  }

  /** A column whose values compare exactly with this one's. */
  private Column comparable(Column column) {
    boolean exact = column.compareTo(Column.D) <= 0;
    return exact && dice.chance(25) ? dice.pick(List.of(Column.A, Column.C, Column.D)) : column;
  }

  private boolean isSmall() {
    return distinct < 100;
  }

  private Column column() {
    return dice.chance(25) ? Column.A : dice.pick(Column.ALL);
  }

  private String name(Column column, List<String> tables) {
    return dice.pick(tables) + "." + column;
  }

  private String constant(Column column) {
    return column.literal(dice, distinct);
  }

  private String direction() {
    return dice.pick(" ASC", " DESC") + dice.pick(" NULLS FIRST", " NULLS LAST");
  }

  private String comparison() {
    return dice.pick(" = ", " < ", " >= ", " <> ", " > ", " IS NOT DISTINCT FROM ");
  }
}
