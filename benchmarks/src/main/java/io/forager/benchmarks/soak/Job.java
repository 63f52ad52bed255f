package io.forager.benchmarks.soak;

/** One kind of user, who repeats a step and checks the answers. */
interface Job {
  /** Steps are numbered from 0. One that fails is not repeated. */
  void step(int number) throws Exception;

  /** Checks all that the steps have left, once every job has stopped. */
  void checkAll() throws Exception;
}
