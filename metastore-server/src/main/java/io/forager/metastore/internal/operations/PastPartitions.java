package io.forager.metastore.internal.operations;

import io.forager.catalog.Partition;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.PartitionGroup;
import io.forager.metastore.internal.store.HistoryRows.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table's partitions as they were at a version, found from the events that have followed it. */
final class PastPartitions {
  /**
   * A partition that has been dropped since.
   *
   * @param folder where it was when the change {@code changeId} dropped it
   */
  record Dropped(Partition partition, @Nullable String folder, long changeId) {}

  /** By their present values. Those that were added since have no past. */
  private final Map<List<String>, Optional<Partition>> changed = new LinkedHashMap<>();

  private final List<Dropped> dropped = new ArrayList<>();

  Map<List<String>, Partition> changed() {
    Map<List<String>, Partition> known = new LinkedHashMap<>();
    changed.forEach((values, past) -> past.ifPresent(partition -> known.put(values, partition)));
    return known;
  }

  List<Dropped> dropped() {
    return dropped;
  }

  void follow(Step step, Event.Change change) {
    List<Partition> before = partitions(change.before());
    List<Partition> after = partitions(change.after());
    if (before.isEmpty()) {
      after.forEach(added -> changed.put(added.values(), Optional.empty()));
    }
    for (int i = 0; i < before.size(); i++) {
      Partition old = before.get(i);
      Optional<Partition> past =
          Objects.requireNonNullElse(changed.remove(old.values()), Optional.of(old));
      if (after.isEmpty()) {
        past.ifPresent(
            partition -> dropped.add(new Dropped(partition, old.location(), step.changeId())));
        continue;
      }
      Partition next = after.get(i);
      if (Operations.WRITES.contains(step.operation())) {
        // The files are now in this layout, and a restore does not change files.
        past = past.map(partition -> partition.withLayout(next.layout()));
      }
      changed.put(next.values(), past);
    }
  }

  /** Follows the table's folder, which a rename has moved. */
  void rebase(UnaryOperator<@Nullable String> moved) {
    changed.replaceAll(
        (values, past) ->
            past.map(partition -> partition.withLocation(moved.apply(partition.location()))));
    dropped.replaceAll(
        each ->
            new Dropped(
                each.partition.withLocation(moved.apply(each.partition.location())),
                each.folder,
                each.changeId));
  }

  private static List<Partition> partitions(Event.@Nullable State state) {
    return state == null || state.partitions() == null
        ? List.of()
        : state.partitions().stream().flatMap(PartitionGroup::partitions).toList();
  }
}
