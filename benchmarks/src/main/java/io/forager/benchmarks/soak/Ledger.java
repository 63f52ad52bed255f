package io.forager.benchmarks.soak;

import java.util.BitSet;
import java.util.List;

/** Which numbered things must exist, and which may, because a change to them got no answer. */
final class Ledger {
  interface Change {
    void make() throws Exception;
  }

  private final String things;
  private final BitSet present = new BitSet();
  private final BitSet unsure = new BitSet();

  Ledger(String things) {
    this.things = things;
  }

  void add(int number, Change change) throws Exception {
    record(number, change, true);
  }

  void remove(int number, Change change) throws Exception {
    record(number, change, false);
  }

  private void record(int number, Change change, boolean exists) throws Exception {
    unsure.set(number);
    change.make();
    present.set(number, exists);
    unsure.clear(number);
  }

  /** Holds all that was found to the entries from {@code first} on. */
  void check(int first, List<Integer> found) {
    BitSet seen = new BitSet();
    for (int number : found) {
      WrongAnswer.unless(!seen.get(number), things + ": " + number + " is repeated");
      WrongAnswer.unless(
          present.get(number) || unsure.get(number), things + ": " + number + " should not exist");
      seen.set(number);
    }
    BitSet lost = (BitSet) present.clone();
    lost.clear(0, first);
    lost.andNot(unsure);
    lost.andNot(seen);
    WrongAnswer.unless(lost.isEmpty(), things + ": lost " + lost);
  }
}
