package io.forager.benchmarks.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Compares the first third of a JVM's measurements with the last. Each third counts by its lowest
 * value, which leaves out what calls under way hold.
 */
final class Growth {
  /** A leak of one in a hundred operations would exceed these counts in half an hour. */
  private static final long SPARE_THREADS = 8;

  private static final long SPARE_DESCRIPTORS = 8;
  private static final long SPARE_HEAP_BYTES = 4_000_000;

  private final String process;
  private final List<Usage> measured = new ArrayList<>();

  Growth(String process) {
    this.process = process;
  }

  void add(Usage usage) {
    measured.add(usage);
  }

  Usage last() {
    return measured.get(measured.size() - 1);
  }

  /** Prints the comparison, and returns what has grown. */
  List<String> report() {
    int third = measured.size() / 3;
    if (third == 0) {
      return List.of("The " + process + " was measured too seldom");
    }
    Usage before = lowest(measured.subList(0, third));
    Usage after = lowest(measured.subList(measured.size() - third, measured.size()));
    System.out.printf("The %s, once warm:  %s%nThe %1$s, at the end: %s%n", process, before, after);
    boolean grew =
        after.threads() > before.threads() + SPARE_THREADS
            || after.descriptors() > before.descriptors() + SPARE_DESCRIPTORS
            || after.heapBytes() > before.heapBytes() + SPARE_HEAP_BYTES
            || after.temporaryFiles() > before.temporaryFiles();
    return grew ? List.of("The " + process + " has grown") : List.of();
  }

  private static Usage lowest(List<Usage> some) {
    return new Usage(
        lowest(some, Usage::threads),
        lowest(some, Usage::descriptors),
        lowest(some, Usage::heapBytes),
        lowest(some, Usage::temporaryFiles));
  }

  private static long lowest(List<Usage> some, ToLongFunction<Usage> measure) {
    return some.stream().mapToLong(measure).min().orElseThrow();
  }
}
