package io.forager.scan.internal.read;

import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Operator;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads splits. In each window a column is read only when it is needed, at the rows still left. */
final class ScanOperator implements Operator {
  private static final int WINDOWS_BETWEEN_REORDERS = 16;

  private final Execution execution;
  private final List<FileSplit> splits;
  private final SplitCursor cursor;
  private final int[] output;
  private final Map<Integer, ValueDemand> demands;
  private final Vector[] unwanted;
  private final List<RowTest> tests;
  private final View[] views;

  /** For each slot, the last test that reads it, or past all tests if the slot is given out. */
  private final int[] lastUse;

  private final Vector[] vectors;
  private final boolean[] loaded;
  private final int[] positions = new int[Vector.MAX_ROWS];
  private final int[] survivors = new int[Vector.MAX_ROWS];
  private int[] rows = Rows.all();
  private long windows;

  /** The {@code demands} are by output column. */
  ScanOperator(
      Execution execution,
      ScanSpec spec,
      List<FileSplit> splits,
      SplitCursor cursor,
      Map<Integer, ValueDemand> demands) {
    this.demands = demands;
    unwanted =
        IntStream.of(spec.output())
            .mapToObj(slot -> Values.constant(spec.field(slot).type(), null))
            .toArray(Vector[]::new);
    this.execution = execution;
    this.splits = splits;
    this.cursor = cursor;
    output = spec.output();
    tests = RowTest.of(spec.filters(), execution.zone());
    int slots = spec.columns().size();
    views =
        IntStream.range(0, slots)
            .mapToObj(slot -> new View(spec.field(slot).type()))
            .toArray(View[]::new);
    lastUse = new int[slots];
    vectors = new Vector[slots];
    loaded = new boolean[slots];
  }

  @Override
  public void start(int morsel) {
    cursor.start(splits.get(morsel));
  }

  @Override
  public @Nullable Batch next() {
    for (int size = cursor.nextWindow(); size > 0; size = cursor.nextWindow()) {
      execution.check();
      int count = filter(size);
      if (count > 0) {
        Vector[] columns = new Vector[output.length];
        for (int i = 0; i < columns.length; i++) {
          columns[i] = column(i, count);
        }
        return new Batch(columns, count);
      }
    }
    return null;
  }

  @Override
  public void close() {
    cursor.close();
  }

  private int filter(int size) {
    if (windows++ % WINDOWS_BETWEEN_REORDERS == 0) {
      reorderTests();
    }
    Arrays.fill(loaded, false);
    rows = Rows.all();
    int count = size;
    for (int i = 0; i < tests.size() && count > 0; i++) {
      RowTest test = tests.get(i);
      for (int slot : test.slots) {
        load(slot, count);
      }
      int kept = test.select(vectors, count, positions);
      if (kept > 0 && kept < count) {
        narrow(i, kept);
      }
      count = kept;
    }
    return count;
  }

  private Vector column(int index, int count) {
    int slot = output[index];
    ValueDemand demand = demands.isEmpty() ? null : demands.get(index);
    if (demand != null && !cursor.mayMeet(slot, demand)) {
      return unwanted[index];
    }
    load(slot, count);
    if (demand != null) {
      demand.saw(vectors[slot], count);
    }
    return vectors[slot];
  }

  private void load(int slot, int count) {
    if (!loaded[slot]) {
      vectors[slot] = cursor.read(slot, rows, count);
      loaded[slot] = true;
    }
  }

  private void narrow(int test, int kept) {
    if (rows == Rows.all()) {
      System.arraycopy(positions, 0, survivors, 0, kept);
      rows = survivors;
    } else {
      for (int i = 0; i < kept; i++) {
        survivors[i] = survivors[positions[i]];
      }
    }
    for (int slot = 0; slot < vectors.length; slot++) {
      if (loaded[slot] && lastUse[slot] > test) {
        vectors[slot] = views[slot].select(vectors[slot], positions, kept);
      }
    }
  }

  private void reorderTests() {
    tests.removeIf(RowTest::isUseless);
    tests.sort(Comparator.comparingDouble(RowTest::rank));
    for (int i = 0; i < tests.size(); i++) {
      for (int slot : tests.get(i).slots) {
        lastUse[slot] = i;
      }
    }
    for (int slot : output) {
      lastUse[slot] = tests.size();
    }
  }
}
