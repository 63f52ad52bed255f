package io.forager.scan.internal.aggregate;

import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.spill.SpilledPartitions;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * One thread's share of a grouping. While nearly every row starts a group, a larger table would
 * only miss the cache, so full tables are put aside as runs. Once the runs repeat each other, the
 * table is left to grow. Past the budget, all of it is spilled.
 */
final class ThreadGroups implements Consumer<Batch> {
  private static final double NEW_SHARE = 0.85;
  private static final int ROWS_BETWEEN_LOOKS = 2 * Vector.MAX_ROWS;
  private static final int MOST_COPIES = 3;

  /** One key in so many is remembered, to tell how many different ones the runs hold. */
  private static final int SAMPLING = 1 << 10;

  final Reservation memory;
  private final Grouping grouping;
  private final BiConsumer<GroupTable, Batch> fold;
  private final SpilledPartitions spilled;
  private final List<GroupRun> runs = new ArrayList<>();
  private final Set<Long> sampledKeys = new HashSet<>();
  private GroupTable table;
  private long sampledGroups;
  private long runBytes;
  private int recentRows;
  private int recentGroups;

  ThreadGroups(
      Grouping grouping,
      BiConsumer<GroupTable, Batch> fold,
      Reservation memory,
      SpilledPartitions spilled) {
    this.grouping = grouping;
    this.fold = fold;
    this.memory = memory;
    this.spilled = spilled;
    table = grouping.newTable(0);
  }

  @Override
  public void accept(Batch batch) {
    recentGroups -= table.size();
    fold.accept(table, batch);
    recentGroups += table.size();
    recentRows += batch.size();
    if (recentRows >= ROWS_BETWEEN_LOOKS) {
      if (table.size() >= GroupRun.GROUPS - 2 * ROWS_BETWEEN_LOOKS
          && recentGroups > NEW_SHARE * recentRows
          && !table.isDirect()
          && sampledGroups <= (long) MOST_COPIES * sampledKeys.size()) {
        putAside(GroupRun.GROUPS - Vector.MAX_ROWS);
      }
      recentRows = 0;
      recentGroups = 0;
    }
    // The table's arrays are copied when they grow.
    long bytes = table.sizeInBytes();
    if (!memory.fits(runBytes + 2 * bytes) && runBytes + bytes > memory.chunkBytes()) {
      spill();
    }
  }

  int width() {
    return grouping.types().size();
  }

  boolean hasRuns() {
    return !runs.isEmpty();
  }

  long groups() {
    return table.size() + runs.stream().mapToLong(run -> run.states().size()).sum();
  }

  void spill() {
    spill(takeTable(0));
    runs.forEach(run -> spill(run.states()));
    runs.clear();
    runBytes = 0;
    memory.release();
  }

  /** All the groups, if there are no runs. */
  States finish() {
    States states = takeTable(0);
    memory.set(states.sizeInBytes(Batch.noDictionaries()));
    return states;
  }

  List<GroupRun> finishAsRuns() {
    putAside(0);
    memory.set(runBytes);
    return runs;
  }

  private void spill(States states) {
    spilled.add(states.flatColumns(grouping.types()), states.size());
  }

  private void putAside(int expectedGroups) {
    Set<FlatVector> counted = Batch.noDictionaries();
    for (GroupRun run :
        GroupRun.of(
            takeTable(expectedGroups), grouping.types(), grouping.keyCount(), this::sample)) {
      runs.add(run);
      runBytes += run.states().sizeInBytes(counted);
    }
  }

  private States takeTable(int expectedGroups) {
    States states = table.finish();
    table = grouping.newTable(expectedGroups);
    return states;
  }

  private void sample(long[] hashes) {
    for (long hash : hashes) {
      if (Long.compareUnsigned(hash, Long.divideUnsigned(-1, SAMPLING)) < 0) {
        sampledKeys.add(hash);
        sampledGroups++;
      }
    }
  }
}
