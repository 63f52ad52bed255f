package io.forager.testing.sql;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The tables that {@link RandomQueries} reads, and the text by which results are compared. */
public final class RandomTables {
  static final List<String> FILLED = List.of("r", "s", "t");
  static final String EMPTY = "vacant";

  private RandomTables() {}

  /** For each table's name, a query of its rows. The largest has {@code rows} of them. */
  public static Map<String, String> queries(int rows) {
    Dice dice = new Dice(rows);
    Map<String, String> tables = new LinkedHashMap<>();
    int size = rows;
    for (String name : FILLED) {
      tables.put(name, values(dice, size, distinct(rows)));
      size = size / 2 - size / 16;
    }
    tables.put(EMPTY, values(dice, 1, 1) + " WHERE false");
    return tables;
  }

  static int distinct(int rows) {
    return Math.max(5, rows / 4);
  }

  /** Sorted lines that are equal for equal rows, whichever engine and types gave them. */
  public static List<String> lines(List<? extends List<? extends @Nullable Object>> rows) {
    return rows.stream()
        .map(row -> row.stream().map(RandomTables::text).collect(joining("|")))
        .sorted()
        .toList();
  }

  private static String text(@Nullable Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  private static String values(Dice dice, int size, int distinct) {
    StringJoiner rows = new StringJoiner(", ");
    for (int row = 0; row < size; row++) {
      rows.add(
          Column.ALL.stream()
              .map(
                  column ->
                      dice.chance(12)
                          ? "CAST(NULL AS " + column.type + ")"
                          : column.literal(dice, distinct))
              .collect(joining(", ", "(", ")")));
    }
    return "SELECT * FROM (VALUES " + rows + ") AS v(a, b, c, d, f, s, t)";
  }
}
