package io.forager.scan.internal.aggregate;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** Finds the numbers of given ranks, and orders the rest only as far as that needs. */
final class Selection {
  private static final int SORTED_LENGTH = 64;

  private final long[] numbers;

  /** Places before which all numbers are no greater than those from there on. */
  private final TreeSet<Integer> cuts = new TreeSet<>();

  private final SplittableRandom pivots = new SplittableRandom();

  Selection(long[] numbers) {
    this.numbers = numbers;
    cuts.add(0);
    cuts.add(numbers.length);
  }

  long at(int rank) {
    int from = requireNonNull(cuts.floor(rank));
    int to = requireNonNull(cuts.higher(rank));
    while (to - from > SORTED_LENGTH) {
      long pivot = numbers[pivots.nextInt(from, to)];
      int less = moveForward(from, to, pivot, false);
      int equal = rank < less ? less : moveForward(less, to, pivot, true);
      cuts.add(less);
      cuts.add(equal);
      if (rank >= less && rank < equal) {
        return pivot;
      }
      from = rank < less ? from : equal;
      to = rank < less ? less : to;
    }
    Arrays.sort(numbers, from, to);
    return numbers[rank];
  }

  /** Moves the numbers below the pivot, or else equal to it, to the front, with no branch. */
  private int moveForward(int from, int to, long pivot, boolean equal) {
    int end = from;
    for (int i = from; i < to; i++) {
      long number = numbers[i];
      numbers[i] = numbers[end];
      numbers[end] = number;
      long difference = number - pivot;
      long less = (difference ^ ((number ^ pivot) & (difference ^ number))) >>> 63;
      end += equal ? (difference == 0 ? 1 : 0) : (int) less;
    }
    return end;
  }
}
