package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.pipeline.NestedFlows;
import io.forager.scan.internal.spill.SpilledPartitions;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Folds rows into one state for each group. Each thread groups its own rows. The threads' groups
 * are then divided by hash, and each division is merged by the thread that gives it out.
 */
final class Grouping {
  /** A division of this many groups is merged within the processor's cache. */
  private static final int GROUPS_PER_DIVISION = 1 << 14;

  private static final String PURPOSE = "grouping";

  /** Shows a division's partial groups. */
  private interface Divisions {
    void read(int division, Consumer<Batch> sink);
  }

  private final Execution execution;
  private final List<DataType> keyTypes;
  private final List<Fold> folds;
  private final List<DataType> types;
  private final SpilledPartitions spilled;

  Grouping(Execution execution, List<DataType> keyTypes, List<Fold> folds) {
    this.execution = execution;
    this.keyTypes = keyTypes;
    this.folds = folds;
    types = Stream.concat(keyTypes.stream(), folds.stream().map(Fold::stateType)).toList();
    spilled =
        new SpilledPartitions(
            execution, types, IntStream.range(0, keyCount()).boxed().toList(), true);
  }

  /** Groups rows that hold, for each grouping in turn, its keys and then each fold's input. */
  static List<Flow> ofInputs(Execution execution, List<Grouping> groupings, Flow inputs) {
    List<Shares> threads =
        execution.drain(
            inputs,
            () ->
                new Shares(
                    groupings.stream().map(each -> each.newShare(GroupTable::add)).toList()));
    return IntStream.range(0, groupings.size())
        .mapToObj(
            i -> groupings.get(i).states(threads.stream().map(each -> each.all.get(i)).toList()))
        .toList();
  }

  /** One thread's share of several groupings. */
  private record Shares(List<ThreadGroups> all) implements Consumer<Batch> {
    @Override
    public void accept(Batch batch) {
      int from = 0;
      for (ThreadGroups share : all) {
        int to = from + share.width();
        share.accept(new Batch(Arrays.copyOfRange(batch.columns(), from, to), batch.size()));
        from = to;
      }
    }
  }

  /** Groups rows of the keys and then each fold's state. */
  Flow ofStates(Flow states) {
    return states(execution.drain(states, () -> newShare(GroupTable::merge)));
  }

  /** The types of the keys and then the states. */
  List<DataType> types() {
    return types;
  }

  int keyCount() {
    return keyTypes.size();
  }

  GroupTable newTable(int expectedGroups) {
    return new GroupTable(keyTypes, folds, expectedGroups);
  }

  private ThreadGroups newShare(BiConsumer<GroupTable, Batch> fold) {
    return new ThreadGroups(this, fold, execution.reserve(PURPOSE), spilled);
  }

  private Flow states(List<ThreadGroups> threads) {
    if (!spilled.isEmpty()) {
      execution.forEach(threads.size(), thread -> threads.get(thread).spill());
      return merged(
              SpilledPartitions.COUNT,
              division -> 0,
              (division, sink) -> spilled.flow(division).forEach(sink))
          .holding(List.of(spilled));
    }
    List<Reservation> memory = threads.stream().map(thread -> thread.memory).toList();
    List<ThreadGroups> busy = threads.stream().filter(thread -> thread.groups() > 0).toList();
    if (busy.size() == 1 && !busy.get(0).hasRuns()) {
      return busy.get(0).finish().flow(types).holding(memory);
    }
    long groups = busy.stream().mapToLong(ThreadGroups::groups).sum();
    return (groups < GROUPS_PER_DIVISION ? mergedWhole(busy) : mergedByHash(busy, groups))
        .holding(memory);
  }

  private Flow mergedWhole(List<ThreadGroups> threads) {
    List<States> tables = threads.stream().map(ThreadGroups::finish).toList();
    return merged(
        1,
        division -> 0,
        (division, sink) -> tables.forEach(table -> table.flow(types).forEach(sink)));
  }

  private Flow mergedByHash(List<ThreadGroups> threads, long groups) {
    List<GroupRun> runs =
        execution.map(threads.size(), thread -> threads.get(thread).finishAsRuns()).stream()
            .flatMap(List::stream)
            .toList();
    int count =
        (int) Math.min(GroupRun.PARTITIONS, Long.highestOneBit(2 * groups / GROUPS_PER_DIVISION));
    int width = GroupRun.PARTITIONS / count;
    return merged(
        count,
        division ->
            runs.stream().mapToInt(run -> run.size(division * width, (division + 1) * width)).sum(),
        (division, sink) -> {
          BatchView view = new BatchView(types);
          runs.forEach(run -> run.read(division * width, (division + 1) * width, view, sink));
        });
  }

  private Flow merged(int count, IntUnaryOperator mostGroups, Divisions divisions) {
    return Flow.of(
        types,
        NestedFlows.pipeline(
            count,
            division -> {
              Reservation memory = execution.reserve(PURPOSE);
              GroupTable table = newTable(mostGroups.applyAsInt(division));
              divisions.read(
                  division,
                  states -> {
                    execution.check();
                    table.merge(states);
                    memory.resize(table.sizeInBytes());
                  });
              return table.finish().flow(types).holding(List.of(memory));
            }));
  }
}
