package io.forager.app.output;

/** A line of a terminal that is drawn over and over, and the bar in it. */
public final class StatusLine {
  public static final String ERASE = "\r\u001b[K";

  private static final int BAR_WIDTH = 20;

  private StatusLine() {}

  /** Replaces the line, with no more text than any terminal shows unwrapped. */
  public static String redrawn(String text) {
    return ERASE + "%.79s".formatted(text);
  }

  public static String bar(double share) {
    int filled = (int) (BAR_WIDTH * Math.min(1, share));
    return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "]";
  }
}
