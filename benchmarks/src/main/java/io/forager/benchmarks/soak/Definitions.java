package io.forager.benchmarks.soak;

import java.util.List;

/** Creates, alters, renames and drops tables, and keeps a few. */
final class Definitions implements Job {
  private static final int KEPT_ONE_IN = 25;

  private final Sql sql;
  private final Ledger ledger = new Ledger("Tables");

  Definitions(Sql sql) {
    this.sql = sql;
  }

  @Override
  public void step(int number) throws Exception {
    sql.execute("CREATE TABLE draft_%d AS SELECT %1$d AS n".formatted(number));
    sql.execute("ALTER TABLE draft_%d ADD COLUMNS (note STRING)".formatted(number));
    ledger.add(
        number, () -> sql.execute("ALTER TABLE draft_%d RENAME TO made_%1$d".formatted(number)));
    sql.execute("CREATE OR REPLACE VIEW newest AS SELECT n FROM made_" + number);
    requireRow("newest", number);
    if (number % KEPT_ONE_IN != 0) {
      ledger.remove(number, () -> sql.execute("DROP TABLE made_" + number));
    }
    ledger.check(0, tables());
  }

  @Override
  public void checkAll() throws Exception {
    List<Integer> tables = tables();
    ledger.check(0, tables);
    for (int number : tables) {
      requireRow("made_" + number, number);
    }
  }

  private List<Integer> tables() throws Exception {
    return sql.numbers(
        """
        SELECT CAST(substr(table_name, 6) AS INT) FROM information_schema.tables
        WHERE table_schema = 'default' AND table_name LIKE 'made%'""");
  }

  private void requireRow(String table, int number) throws Exception {
    List<Integer> rows = sql.numbers("SELECT n FROM " + table);
    WrongAnswer.unless(rows.equals(List.of(number)), table + " holds " + rows + ", not " + number);
  }
}
