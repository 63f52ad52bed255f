package io.forager.benchmarks.soak;

import java.util.List;

/** Fills a table with the step's number, by one way, and reads it by another. */
final class Overwrites implements Job {
  static final String TABLE = "CREATE TABLE latest AS SELECT -1 AS n FROM range(1000)";
  private static final int ROWS = 1000;

  private final List<Sql> ways;
  private int acknowledged = -1;
  private int tried = -1;

  Overwrites(Sql one, Sql other) {
    ways = List.of(one, other);
  }

  @Override
  public void step(int number) throws Exception {
    Sql reader = ways.get((number + 1) % 2);
    tried = number;
    ways.get(number % 2)
        .execute("INSERT OVERWRITE TABLE latest SELECT %d FROM range(%d)".formatted(number, ROWS));
    acknowledged = number;
    check(reader);
  }

  @Override
  public void checkAll() throws Exception {
    for (Sql way : ways) {
      check(way);
    }
  }

  private void check(Sql reader) throws Exception {
    List<Integer> rows = reader.numbers("SELECT n FROM latest");
    List<Integer> values = rows.stream().distinct().toList();
    WrongAnswer.unless(
        rows.size() == ROWS
            && values.size() == 1
            && values.get(0) >= acknowledged
            && values.get(0) <= tried,
        "After overwrite %d the table has %d rows of %s"
            .formatted(acknowledged, rows.size(), values));
  }
}
