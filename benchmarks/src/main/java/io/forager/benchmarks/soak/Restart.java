package io.forager.benchmarks.soak;

import java.util.List;

/** What goes down, and comes back. */
enum Restart {
  SERVER_KILLED,
  DATABASE,
  SERVER_STOPPED,
  DATA_NODE;

  static final List<Restart> BESIDE_SERVER = List.of(DATABASE, DATA_NODE);
}
