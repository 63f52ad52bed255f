package io.forager.testing.sql;

import java.time.LocalDate;
import java.util.List;

/** The columns of every random table, and of every subquery in FROM. */
enum Column {
  A("INT"),
  B("INT"),
  /** It holds the ends of the integer types, so nothing is added to it. */
  C("BIGINT"),
  D("DECIMAL(9,2)"),
  F("DOUBLE"),
  S("STRING"),
  T("DATE");

  static final List<Column> ALL = List.of(values());

  final String type;

  Column(String type) {
    this.type = type;
  }

  /** One of about {@code distinct} usual values, or else a boundary value. */
  String literal(Dice dice, int distinct) {
    int n = dice.below(this == B ? Math.min(distinct, 7) : distinct);
    boolean usual = dice.chance(distinct > 100 ? 99 : 75);
    String text =
        switch (this) {
          case A, B -> usual ? "" + n : dice.pick("-1", "0", "-40000");
          case C ->
              usual
                  ? "" + n
                  : dice.pick(
                      "2147483647",
                      "-2147483648",
                      "4294967296",
                      "" + Long.MAX_VALUE,
                      "" + Long.MIN_VALUE);
          case D -> usual ? "" + n / 2.0 : dice.pick("-0.01", "9999999.99", "-9999999.99");
          case F -> usual ? "" + n / 4.0 : dice.pick("NaN", "Infinity", "-Infinity", "-0.0");
          case S ->
              usual
                  ? "k" + n
                  : dice.pick("", " ", "k1 ", "K1", "中文", "a key of more than sixteen bytes");
          case T ->
              usual
                  ? LocalDate.of(2024, 2, 27).plusDays(n).toString()
                  : dice.pick("1970-01-01", "1969-12-31", "1900-01-01", "9000-12-31");
        };
    return "CAST('" + text + "' AS " + type + ")";
  }
}
