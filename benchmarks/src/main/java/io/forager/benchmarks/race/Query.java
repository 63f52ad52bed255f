package io.forager.benchmarks.race;

import java.util.List;
import java.util.stream.Stream;

/** A named query, with DuckDB's spelling of it. */
record Query(String name, String sql, String duckDbSql) {
  /**
   * DuckDB quotes names otherwise, reserves two of TPC-DS's aliases, and its concat skips NULLs.
   */
  Query(String name, String sql) {
    this(
        name,
        sql,
        sql.replace('`', '"')
            .replaceAll("(?i)\\breturns\\b", "returns_")
            .replaceAll("\\bat\\b", "at_")
            .replaceAll("concat\\((\\w+), ', ', (\\w+)\\)", "$1 || ', ' || $2"));
  }

  /**
   * Reads paragraphs of "-- name" and a line of SQL, perhaps followed by "-- duckdb" and its own.
   */
  static List<Query> parseAll(String text) {
    return Stream.of(text.split("\n\n", -1))
        .map(paragraph -> paragraph.lines().toList())
        .map(
            lines ->
                new Query(
                    lines.get(0).substring("-- ".length()),
                    lines.get(1),
                    lines.get(lines.size() - 1)))
        .toList();
  }
}
