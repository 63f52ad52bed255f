package io.forager.benchmarks.soak;

/** A failure that no restart excuses. */
final class WrongAnswer extends RuntimeException {
  private static final long serialVersionUID = 1;

  private WrongAnswer(String message) {
    super(message);
  }

  static void unless(boolean right, String message) {
    if (!right) {
      throw new WrongAnswer(message);
    }
  }
}
