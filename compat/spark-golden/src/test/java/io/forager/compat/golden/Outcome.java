package io.forager.compat.golden;

/** What became of one statement, with our answer or error. */
record Outcome(String file, GoldenFile.Case statement, Verdict verdict, String ours) {
  enum Verdict {
    /** Spark's types and rows. */
    RIGHT,
    /** An error, as in Spark. */
    BOTH_FAIL,
    /** An error that Spark does not give, or a statement that depends on such a one. */
    UNSUPPORTED,
    /** An answer to a statement that Spark does not take. */
    ACCEPTED,
    /** Other types or rows, an answer where Spark fails on the data, or a crash. */
    DIFFERENT
  }

  /** One line: the file, the statement, Spark's answer and ours. */
  @Override
  public String toString() {
    return String.join(" | ", file, statement.sql(), statement.schema(), statement.output(), ours)
        .replaceAll("\\s+", " ");
  }
}
