package io.forager.scan.internal.hash;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of one integer key. While the keys lie close together, a key's distance from the least is
 * its slot; once they spread, slots are hashed.
 */
final class IntegerKeyTable extends KeyTable {
  private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;
  private static final int DIRECT_SLOTS_PER_KEY = 16;
  private static final int FREE_DIRECT_SLOTS = 1 << 14;
  private static final int MOST_DIRECT_SLOTS = 1 << 27;

  private final IntegerKeys longs = new IntegerKeys();
  private int[] fresh = new int[0];
  private int nullId = ABSENT;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private int expected;

  private boolean isDirect = true;

  /** Each key's id plus one, at its distance from {@link #origin}. */
  private int[] direct = new int[0];

  private long origin;

  /** Pairs of a key and its id plus one. */
  private long[] hashed = new long[0];

  private int shift;

  IntegerKeyTable(List<DataType> types) {
    super(types);
  }

  @Override
  public void reserve(int keys) {
    expected = size + keys;
    stored[0].ensureCapacity(expected);
  }

  boolean isDirect() {
    return isDirect;
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes()
        + (long) Integer.BYTES * direct.length
        + (long) Long.BYTES * hashed.length;
  }

  @Override
  void insert(Vector[] keys, int count, int[] ids) {
    if (fresh.length < count) {
      fresh = new int[count];
    }
    long[] values = longs.of(keys[0], count);
    boolean[] nulls = keys[0].base().nulls;
    int[] indexes = Rows.of(keys[0]);
    makeRoom(values, nulls, indexes, count);
    readHomes(values, count, ids);
    int added = 0;
    for (int i = 0; i < count; i++) {
      int next = size + added;
      int id;
      if (nulls != null && nulls[indexes[i]]) {
        nullId = nullId == ABSENT ? next : nullId;
        id = nullId;
      } else {
        id = put(values[i], next);
      }
      ids[i] = id;
      fresh[added] = i;
      added += id == next ? 1 : 0;
    }
    store(keys, fresh, added, fresh);
  }

  @Override
  Finder newPlainFinder() {
    IntegerKeys view = new IntegerKeys();
    return (keys, count, ids) -> {
      long[] values = view.of(keys[0], count);
      if (isDirect) {
        findDirect(values, count, ids);
      } else {
        findHashed(values, count, ids);
      }
      boolean[] nulls = keys[0].base().nulls;
      int[] indexes = Rows.of(keys[0]);
      for (int i = 0; nulls != null && i < count; i++) {
        ids[i] = nulls[indexes[i]] ? nullId : ids[i];
      }
    };
  }

  private void findDirect(long[] values, int count, int[] ids) {
    int[] slots = direct;
    long first = origin;
    for (int i = 0; i < count; i++) {
      long slot = values[i] - first;
      ids[i] = slot >= 0 && slot < slots.length ? slots[(int) slot] - 1 : ABSENT;
    }
  }

  /** Fetches a large table's slots into the cache: with no branches, many misses overlap. */
  private void readHomes(long[] values, int count, int[] sink) {
    for (int i = 0; hashed.length > CACHED_WORDS && i < count; i++) {
      sink[i] = (int) hashed[home(values[i])];
    }
  }

  private int home(long key) {
    return (int) ((key * MULTIPLIER) >>> shift) << 1;
  }

  private void findHashed(long[] values, int count, int[] ids) {
    readHomes(values, count, ids);
    for (int i = 0; i < count; i++) {
      ids[i] = (int) hashed[slotOf(values[i]) + 1] - 1;
    }
  }

  /** Returns the key's id, which becomes {@code next} if it has none. */
  private int put(long key, int next) {
    if (isDirect) {
      int slot = (int) (key - origin);
      int id = direct[slot] == 0 ? next + 1 : direct[slot];
      direct[slot] = id;
      return id - 1;
    }
    int slot = slotOf(key);
    if (hashed[slot + 1] == 0) {
      hashed[slot] = key;
      hashed[slot + 1] = next + 1L;
    }
    return (int) hashed[slot + 1] - 1;
  }

  /** The pair that holds the key, or the free one where it belongs. */
  private int slotOf(long key) {
    long[] pairs = hashed;
    int slot = home(key);
    while (pairs[slot] != key && pairs[slot + 1] != 0) {
      slot = (slot + 2) & (pairs.length - 1);
    }
    return slot;
  }

  private void makeRoom(long[] values, boolean @Nullable [] nulls, int[] indexes, int count) {
    long low = least;
    long high = greatest;
    for (int i = 0; i < count; i++) {
      if (nulls == null || !nulls[indexes[i]]) {
        low = Math.min(low, values[i]);
        high = Math.max(high, values[i]);
      }
    }
    least = low;
    greatest = high;
    long keys = Math.max(expected, (long) size + count);
    boolean fits =
        isDirect
            ? low > high || (low >= origin && high - origin >= 0 && high - origin < direct.length)
            : 4 * keys <= hashed.length;
    if (!fits) {
      rebuild(keys);
    }
  }

  private void rebuild(long keys) {
    long span = greatest - least;
    long affordable =
        Math.min(MOST_DIRECT_SLOTS, Math.max(FREE_DIRECT_SLOTS, keys * DIRECT_SLOTS_PER_KEY));
    boolean wasDirect = isDirect;
    int[] old = direct;
    long oldOrigin = origin;
    isDirect =
        span >= 0
            && span < affordable
            && least > Long.MIN_VALUE / 2
            && greatest < Long.MAX_VALUE / 2;
    if (isDirect) {
      // Room to grow as much again, on the side that overflowed.
      long below = old.length > 0 && least < oldOrigin ? span / 2 : 0;
      origin = least - below;
      direct = new int[(int) (2 * span + 1)];
      hashed = new long[0];
    } else {
      int slots = slotsFor(wasDirect ? keys : 2 * keys);
      hashed = new long[Math.multiplyExact(2, slots)];
      shift = Long.numberOfLeadingZeros(slots - 1L);
      direct = new int[0];
    }
    FlatVector column = stored[0];
    for (int id = 0; id < size; id++) {
      if (id != nullId) {
        put(column.integerAt(id), id);
      }
    }
  }
}
