package io.forager.benchmarks.race;

import java.io.IOException;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Interleaved timings of queries, in which every answer is held to the first contestant's. */
final class Race {
  private final List<? extends Runner> contestants;
  private final List<Query> queries;
  private final int runs;

  /** Milliseconds by query, contestant and run. */
  private final double[][][] times;

  /** Whether a contestant failed or gave a wrong answer, by query and contestant. */
  private final boolean[][] failed;

  Race(List<? extends Runner> contestants, List<Query> queries, int runs) {
    this.contestants = contestants;
    this.queries = queries;
    this.runs = runs;
    times = new double[queries.size()][contestants.size()][runs];
    failed = new boolean[queries.size()][contestants.size()];
  }

  /** Returns whether all answers agreed. Each round runs every query, as a mixed load would. */
  boolean run(int warmUps) {
    boolean agreed = true;
    for (int round = -warmUps; round < runs; round++) {
      for (int query = 0; query < queries.size(); query++) {
        agreed &= runOnce(query, Math.max(round, 0));
      }
    }
    return agreed;
  }

  private boolean runOnce(int query, int run) {
    boolean agreed = true;
    Answer expected = null;
    for (int contestant = 0; contestant < contestants.size(); contestant++) {
      if (failed[query][contestant]) {
        continue;
      }
      Optional<String> problem;
      try {
        long start = System.nanoTime();
        Answer answer = contestants.get(contestant).answer(queries.get(query));
        times[query][contestant][run] = (System.nanoTime() - start) / 1e6;
        expected = expected == null ? answer : expected;
        problem = answer.differenceFrom(expected);
      } catch (SQLException | IOException e) {
        problem = Optional.of(e.toString());
      }
      if (problem.isPresent()) {
        System.err.printf(
            "%s on %s: %s%n",
            queries.get(query).name(), contestants.get(contestant).name(), problem.get());
        failed[query][contestant] = true;
        agreed = false;
      }
    }
    return agreed;
  }

  /** Prints medians and, after each, the first contestant's time over it. A failure is NaN. */
  void report(PrintStream out) {
    out.printf("%-16s", "median ms");
    contestants.forEach(contestant -> out.printf("%20s", contestant.name()));
    out.println();
    for (int query = 0; query < queries.size(); query++) {
      int row = query;
      printRow(out, queries.get(query).name(), contestant -> median(row, contestant));
    }
    printRow(out, "geometric mean", this::geometricMean);
  }

  private void printRow(PrintStream out, String label, IntFunction<Double> time) {
    out.printf("%-16s%20.1f", label, time.apply(0));
    for (int contestant = 1; contestant < contestants.size(); contestant++) {
      out.printf("%12.1f %6.2fx", time.apply(contestant), time.apply(0) / time.apply(contestant));
    }
    out.println();
  }

  private double median(int query, int contestant) {
    return failed[query][contestant] ? Double.NaN : median(times[query][contestant]);
  }

  static double median(double[] times) {
    double[] sorted = Arrays.stream(times).sorted().toArray();
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }

  private double geometricMean(int contestant) {
    return Math.exp(
        IntStream.range(0, queries.size())
            .mapToDouble(query -> Math.log(median(query, contestant)))
            .average()
            .orElse(Double.NaN));
  }
}
