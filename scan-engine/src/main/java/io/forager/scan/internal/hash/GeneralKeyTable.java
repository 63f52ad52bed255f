package io.forager.scan.internal.hash;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;
import java.util.List;

/**
 * A table of any keys. A batch is first matched by hash alone, and the guesses are then checked a
 * column at a time; the rare block with a wrong guess is done again row by row.
 */
final class GeneralKeyTable extends KeyTable {
  private static final long HASH_BITS = 0xffffffff00000000L;

  /** Guesses are checked in blocks of this many, since a wrong one has its block done again. */
  private static final int BLOCK = 256;

  private final Scratch own = new Scratch();

  /** The high half of a key's hash, and its id plus one; 0 if free. */
  private long[] slots = new long[slotsFor(0)];

  private static final class Scratch {
    long[] hashes = new long[0];
    int[] guessed = new int[0];
    int[] fresh = new int[0];
    int[] indexes = new int[0];

    void hash(Vector[] keys, int count) {
      if (hashes.length < count) {
        int capacity = Math.min(Vector.MAX_ROWS, 2 * count);
        hashes = new long[capacity];
        guessed = new int[capacity];
        fresh = new int[capacity];
        indexes = new int[capacity];
      }
      KeyColumns.hash(keys, count, hashes);
    }
  }

  GeneralKeyTable(List<DataType> types) {
    super(types);
  }

  @Override
  public void reserve(int keys) {
    for (FlatVector column : stored) {
      column.ensureCapacity(size + keys);
    }
    reserveSlots(keys);
  }

  private void reserveSlots(int keys) {
    if (2L * (size + (long) keys) <= slots.length) {
      return;
    }
    long[] old = slots;
    slots = new long[slotsFor(size + (long) keys)];
    for (long entry : old) {
      if (entry != 0) {
        int slot = home(entry);
        while (slots[slot] != 0) {
          slot = after(slot);
        }
        slots[slot] = entry;
      }
    }
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + (long) Long.BYTES * slots.length;
  }

  @Override
  void insert(Vector[] keys, int count, int[] ids) {
    reserveSlots(count);
    own.hash(keys, count);
    readHomes(own.hashes, count, ids);
    int guesses = 0;
    int added = 0;
    for (int i = 0; i < count; i++) {
      long hash = own.hashes[i];
      int slot = probe(hash, home(hash));
      if (slots[slot] == 0) {
        slots[slot] = entry(hash, size + added);
        own.fresh[added++] = i;
      } else {
        own.guessed[guesses++] = i;
      }
      ids[i] = idAt(slot);
    }
    store(keys, own.fresh, added, own.indexes);
    correct(keys, ids, own, guesses, true);
  }

  @Override
  Finder newPlainFinder() {
    Scratch scratch = new Scratch();
    return (keys, count, ids) -> find(keys, count, ids, scratch);
  }

  private void find(Vector[] keys, int count, int[] ids, Scratch scratch) {
    scratch.hash(keys, count);
    readHomes(scratch.hashes, count, ids);
    int guesses = 0;
    for (int i = 0; i < count; i++) {
      long hash = scratch.hashes[i];
      ids[i] = idAt(probe(hash, home(hash)));
      scratch.guessed[guesses] = i;
      guesses += ~ids[i] >>> 31;
    }
    correct(keys, ids, scratch, guesses, false);
  }

  private void correct(Vector[] keys, int[] ids, Scratch scratch, int guesses, boolean adds) {
    for (int from = 0; from < guesses; from += BLOCK) {
      int to = Math.min(guesses, from + BLOCK);
      for (int i = allRight(keys, ids, scratch.guessed, from, to) ? to : from; i < to; i++) {
        int row = scratch.guessed[i];
        int slot = exactSlot(keys, row, scratch.hashes[row]);
        if (adds && slots[slot] == 0) {
          slots[slot] = entry(scratch.hashes[row], size);
          store(keys, new int[] {row}, 1, scratch.indexes);
        }
        ids[row] = idAt(slot);
      }
    }
  }

  /** Fetches a large table's slots into the cache: with no branches, many misses overlap. */
  private void readHomes(long[] hashes, int count, int[] sink) {
    for (int i = 0; slots.length > CACHED_WORDS && i < count; i++) {
      sink[i] = idAt(home(hashes[i]));
    }
  }

  private boolean allRight(Vector[] keys, int[] ids, int[] rows, int from, int to) {
    for (int column = 0; column < keys.length; column++) {
      if (!KeyColumns.allEqual(keys[column], stored[column], ids, rows, from, to)) {
        return false;
      }
    }
    return true;
  }

  /** The slot of the row's key, or the free one where it belongs. */
  private int exactSlot(Vector[] keys, int row, long hash) {
    int slot = probe(hash, home(hash));
    while (slots[slot] != 0 && !isKey(keys, row, idAt(slot))) {
      slot = probe(hash, after(slot));
    }
    return slot;
  }

  private boolean isKey(Vector[] keys, int row, int id) {
    for (int column = 0; column < keys.length; column++) {
      if (keys[column].base().compare(keys[column].indexOf(row), stored[column], id) != 0) {
        return false;
      }
    }
    return true;
  }

  /** The first slot from {@code start} on that is free or has this hash. */
  private int probe(long hash, int start) {
    int slot = start;
    while (((slots[slot] ^ hash) & HASH_BITS) != 0 && slots[slot] != 0) {
      slot = after(slot);
    }
    return slot;
  }

  private int home(long hash) {
    return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1L));
  }

  private int after(int slot) {
    return (slot + 1) & (slots.length - 1);
  }

  private int idAt(int slot) {
    return (int) slots[slot] - 1;
  }

  private static long entry(long hash, int id) {
    return (hash & HASH_BITS) | (id + 1L);
  }
}
