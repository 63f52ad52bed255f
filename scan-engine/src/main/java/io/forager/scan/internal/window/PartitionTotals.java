package io.forager.scan.internal.window;

import io.forager.scan.internal.aggregate.Aggregates;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.Frame;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Meter;
import io.forager.scan.internal.plan.Plan;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Runs aggregates over whole partitions with no sort: it groups the rows, and joins them back. */
public final class PartitionTotals {
  private PartitionTotals() {}

  public static boolean suffice(Plan.Window window) {
    return window.order().isEmpty()
        && window.calls().stream()
            .allMatch(
                call ->
                    Aggregates.isAggregate(call.function())
                        && call.frame().start() == Frame.UNBOUNDED
                        && (call.frame().end() == Frame.UNBOUNDED
                            || call.frame().end() == Frame.PEERS));
  }

  public static Plan asJoin(Plan.Window window) {
    // The meter makes the shape this window's own, since the input may be random.
    Plan rows = new Plan.Shared(window.input(), new Plan.Metered(window, new Meter()), false);
    List<Integer> partition = window.partition();
    List<AggregateCall> calls =
        window.calls().stream()
            .map(
                call ->
                    new AggregateCall(
                        call.function(), call.arguments(), false, OptionalInt.empty(), call.type()))
            .toList();
    int width = rows.types().size();
    return new Plan.Join(
        JoinKind.INNER,
        rows,
        new Plan.Aggregate(rows, partition, calls),
        IntStream.range(0, partition.size())
            .mapToObj(key -> new Plan.Join.Key(partition.get(key), key, true))
            .toList(),
        null,
        IntStream.range(0, width + calls.size())
            .mapToObj(column -> column < width ? column : column + partition.size())
            .toList());
  }
}
