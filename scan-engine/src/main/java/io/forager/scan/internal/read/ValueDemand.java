package io.forager.scan.internal.read;

import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.vector.Vector;

/**
 * Tells a scan which values of a column can still change the result. Unlike a filter it drops no
 * row: the scan gives NULL for the others, and reads the rest of the row. Threads share one.
 */
public interface ValueDemand {
  /** Whether a value within the bounds may matter. */
  boolean admits(Bounds bounds);

  /** Declares that these values go on to the result. */
  void saw(Vector values, int count);
}
