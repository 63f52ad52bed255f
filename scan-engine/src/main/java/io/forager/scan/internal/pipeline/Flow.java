package io.forager.scan.internal.pipeline;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The rows of a plan, ready to be read once.
 *
 * @param pipelines each starts only when the one before has ended
 * @param held what the rows depend on; the reader releases it when it is done
 */
public record Flow(List<DataType> types, List<Pipeline> pipelines, List<Resource> held) {
  /** Memory or a temporary file. Releasing it twice does no harm. */
  @FunctionalInterface
  public interface Resource {
    void release();
  }

  public static Flow of(List<DataType> types, Pipeline pipeline) {
    return new Flow(types, List.of(pipeline), List.of());
  }

  /** The first {@code size} rows of stored columns. */
  public static Flow ofColumns(List<DataType> types, Vector[] columns, int size) {
    return ofPicks(types, columns, size, Rows::range);
  }

  /** The rows {@code rows[from]} up to {@code rows[to]} of stored columns. */
  public static Flow ofRows(
      List<DataType> types, FlatVector[] columns, int[] rows, int from, int to) {
    return ofPicks(
        types,
        columns,
        to - from,
        (start, count) -> Arrays.copyOfRange(rows, from + start, from + start + count));
  }

  private interface Picks {
    int[] rows(int start, int count);
  }

  private static Flow ofPicks(List<DataType> types, Vector[] columns, int size, Picks picks) {
    return of(
        types,
        Pipeline.ofBatches(
            Vector.batchesFor(size),
            () -> {
              BatchView view = new BatchView(types);
              return batch -> {
                int start = batch * Vector.MAX_ROWS;
                int count = Math.min(Vector.MAX_ROWS, size - start);
                return view.select(columns, picks.rows(start, count), count);
              };
            }));
  }

  /** Reads all the rows on this thread. */
  public void forEach(Consumer<Batch> sink) {
    for (Pipeline pipeline : pipelines) {
      try (Operator operator = pipeline.operators().get()) {
        for (int morsel = 0; morsel < pipeline.morsels(); morsel++) {
          operator.produce(morsel, sink);
        }
      }
    }
  }

  /** The rows after one more operator. */
  public Flow through(List<DataType> newTypes, UnaryOperator<Operator> step) {
    return new Flow(
        newTypes,
        pipelines.stream()
            .map(
                pipeline ->
                    new Pipeline(pipeline.morsels(), () -> step.apply(pipeline.operators().get())))
            .toList(),
        held);
  }

  public Flow followedBy(Flow other) {
    return new Flow(
            types, Stream.concat(pipelines.stream(), other.pipelines.stream()).toList(), held)
        .holding(other.held);
  }

  public Flow holding(List<? extends Resource> more) {
    return new Flow(types, pipelines, Stream.concat(held.stream(), more.stream()).toList());
  }

  public void release() {
    held.forEach(Resource::release);
  }
}
