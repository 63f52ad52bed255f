package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values that fit a long: booleans, numbers, dates, timestamps and short decimals. */
final class NumberBuffer extends ValueBuffer {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private final NumberLayout layout;
  private final int width;
  private final @Nullable LongUnaryOperator toStored;

  private long[] keys = new long[0];
  private long[] entries = new long[8];
  private int size;

  /** An entry's id plus one, or 0. At most a quarter are used, so few lookups probe twice. */
  private int[] slots = new int[4 * entries.length];

  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;
  private long chunkMin = Long.MAX_VALUE;
  private long chunkMax = Long.MIN_VALUE;

  NumberBuffer(
      NumberLayout layout, int width, @Nullable LongUnaryOperator toStored, long dictionaryLimit) {
    super(layout == NumberLayout.BIT ? 0 : dictionaryLimit);
    this.layout = layout;
    this.width = width;
    this.toStored = toStored;
  }

  @Override
  void lookUp(FlatVector values, int[] indexes, int more, int[] target, int at) {
    long[] wanted = load(values, indexes, more);
    for (int done = 0; done < more; ) {
      if (size == entries.length) {
        grow();
      }
      done = lookUpUntilFull(wanted, done, more, target, at);
    }
  }

  @Override
  void addPlain(FlatVector values, int[] indexes, int more) {
    addKeys(load(values, indexes, more), more);
  }

  @Override
  void addEntriesPlain(int[] ids, int more) {
    long[] chosen = new long[more];
    for (int i = 0; i < more; i++) {
      chosen[i] = entries[ids[i]];
    }
    addKeys(chosen, more);
  }

  @Override
  void observeEntries(int[] ids, int more) {
    long least = min;
    long greatest = max;
    long[] all = entries;
    for (int i = 0; i < more; i++) {
      long key = all[ids[i]];
      least = Math.min(least, key);
      greatest = Math.max(greatest, key);
    }
    min = least;
    max = greatest;
  }

  @Override
  void drainPlain(ByteSink page) {
    if (layout != NumberLayout.BIT) {
      super.drainPlain(page);
      return;
    }
    int[] bits = new int[plain.size()];
    Arrays.setAll(bits, i -> plain.array()[i]);
    HybridEncoder.packBits(bits, 0, bits.length, 1, (bits.length + 7) / Byte.SIZE, page);
    plain.clear();
  }

  @Override
  int dictionarySize() {
    return size;
  }

  @Override
  long dictionaryBytes() {
    return (long) size * width;
  }

  @Override
  long plainBytes(int[] ids, int more) {
    return (long) more * width;
  }

  @Override
  void writeDictionary(ByteSink page) {
    layout.write(entries, size, width, page);
  }

  @Override
  @Nullable Extremes extremes(boolean ofChunk) {
    if (ofChunk) {
      return layout.extremes(chunkMin, chunkMax, width);
    }
    Extremes page = layout.extremes(min, max, width);
    chunkMin = Math.min(chunkMin, min);
    chunkMax = Math.max(chunkMax, max);
    min = Long.MAX_VALUE;
    max = Long.MIN_VALUE;
    return page;
  }

  private void addKeys(long[] added, int more) {
    long least = min;
    long greatest = max;
    for (int i = 0; i < more; i++) {
      least = Math.min(least, added[i]);
      greatest = Math.max(greatest, added[i]);
    }
    min = least;
    max = greatest;
    layout.write(added, more, width, plain);
  }

  private long[] load(FlatVector values, int[] indexes, int more) {
    if (values instanceof LongVector longs && indexes == Rows.all() && toStored == null) {
      return longs.values;
    }
    if (keys.length < more) {
      keys = new long[more];
    }
    long[] loaded = keys;
    if (values instanceof LongVector longs) {
      for (int i = 0; i < more; i++) {
        loaded[i] = longs.values[indexes[i]];
      }
    } else if (values instanceof IntVector ints) {
      for (int i = 0; i < more; i++) {
        loaded[i] = ints.values[indexes[i]];
      }
    } else {
      double[] doubles = ((DoubleVector) values).values;
      for (int i = 0; i < more; i++) {
        loaded[i] = NumberLayout.key(doubles[indexes[i]]);
      }
    }
    for (int i = 0; toStored != null && i < more; i++) {
      loaded[i] = toStored.applyAsLong(loaded[i]);
    }
    return loaded;
  }

  /** Returns the first key that is left to do. */
  private int lookUpUntilFull(long[] wanted, int from, int to, int[] target, int at) {
    int[] table = slots;
    long[] known = entries;
    int mask = table.length - 1;
    for (int i = from; i < to; i++) {
      long key = wanted[i];
      int slot = slotOf(key, mask);
      int found;
      while ((found = table[slot]) != 0 && known[found - 1] != key) {
        slot = (slot + 1) & mask;
      }
      if (found == 0) {
        if (size == known.length) {
          return i;
        }
        known[size] = key;
        found = ++size;
        table[slot] = found;
      }
      target[at + i] = found - 1;
    }
    return to;
  }

  private void grow() {
    entries = Arrays.copyOf(entries, 2 * size);
    slots = new int[4 * entries.length];
    int mask = slots.length - 1;
    for (int id = 0; id < size; id++) {
      int slot = slotOf(entries[id], mask);
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = id + 1;
    }
  }

  private static int slotOf(long key, int mask) {
    return (int) ((key * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
  }
}
