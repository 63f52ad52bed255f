package io.forager.benchmarks.soak;

import java.util.List;

/** Inserts numbers into a table that others write too. Each statement spans two partitions. */
final class Inserts implements Job {
  static final String TABLE =
      "CREATE TABLE entries (writer STRING, n INT) PARTITIONED BY (page INT, side INT)";
  private static final int PAGE = 20;

  private final Sql sql;
  private final String writer;
  private final Ledger ledger;

  Inserts(Sql sql, String writer) {
    this.sql = sql;
    this.writer = writer;
    ledger = new Ledger("The rows of " + writer);
  }

  @Override
  public void step(int number) throws Exception {
    int page = number / PAGE;
    ledger.add(
        number,
        () ->
            sql.execute(
                "INSERT INTO entries VALUES ('%s', %d, %d, 0), ('%1$s', %2$d, %3$d, 1)"
                    .formatted(writer, number, page)));
    if (number % 3 == 0) {
      checkFrom(page);
    }
  }

  @Override
  public void checkAll() throws Exception {
    checkFrom(0);
  }

  private void checkFrom(int page) throws Exception {
    List<Integer> found =
        sql.numbers(
            """
            SELECT if(count(*) = 2 AND sum(side) = 1, n, -1 - n) FROM entries
            WHERE writer = '%s' AND page >= %d GROUP BY n"""
                .formatted(writer, page));
    for (int number : found) {
      WrongAnswer.unless(
          number >= 0, "Insert " + (-1 - number) + " of " + writer + " is partial or repeated");
    }
    ledger.check(page * PAGE, found);
  }
}
