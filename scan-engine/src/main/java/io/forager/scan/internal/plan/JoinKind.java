package io.forager.scan.internal.plan;

/** Which rows a join keeps. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match. */
  LEFT_SEMI,
  /** The left rows that have none. */
  LEFT_ANTI,
  /** The right rows that have a match. */
  RIGHT_SEMI,
  /** The right rows that have none. */
  RIGHT_ANTI,
  /** {@code NOT IN} on one key: as LEFT_ANTI, but a NULL key on either side matches every row. */
  NOT_IN;

  /** Whether the result depends on which right rows have found a match. */
  public boolean tracksRightRows() {
    return this == RIGHT || this == FULL || this == RIGHT_SEMI || this == RIGHT_ANTI;
  }
}
