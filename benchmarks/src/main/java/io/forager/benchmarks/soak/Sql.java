package io.forager.benchmarks.soak;

import java.util.List;

/** A way to run statements. */
interface Sql {
  void execute(String statement) throws Exception;

  /** The first column of a query's result, which is an INT. */
  List<Integer> numbers(String query) throws Exception;
}
