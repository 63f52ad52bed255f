package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Hashing;
import io.forager.scan.internal.vector.LittleEndian;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Utf8;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Strings, binary values, and decimals too long for a long, which become bytes of a fixed width.
 */
final class BytesBuffer extends ValueBuffer {
  /** Longer bounds are cut to about this many bytes. */
  private static final int BOUND_BYTES = 64;

  private static final int LONGEST_BOUND = 1024;

  /** 0 unless the values are decimals. */
  private final int decimalWidth;

  private final BytesVector decimals = new BytesVector(0);
  private final BytesVector entries = new BytesVector(8);
  private int size;
  private long entryBytes;

  /** An entry's id plus one, or 0. */
  private int[] slots = new int[32];

  private final Span page = new Span();
  private final Span chunk = new Span();

  BytesBuffer(int decimalWidth, long dictionaryLimit) {
    super(dictionaryLimit);
    this.decimalWidth = decimalWidth;
  }

  @Override
  void lookUp(FlatVector values, int[] indexes, int more, int[] target, int at) {
    BytesVector strings = asBytes(values, indexes, more);
    for (int i = 0; i < more; i++) {
      target[at + i] = idOf(strings, strings == decimals ? i : indexes[i]);
    }
  }

  @Override
  void addPlain(FlatVector values, int[] indexes, int more) {
    BytesVector strings = asBytes(values, indexes, more);
    int[] rows = strings == decimals ? Rows.range(0, more) : indexes;
    write(strings, rows, more, plain);
    for (int i = 0; i < more; i++) {
      page.add(strings.data, strings.starts[rows[i]], strings.lengths[rows[i]]);
    }
  }

  @Override
  void addEntriesPlain(int[] ids, int more) {
    write(entries, ids, more, plain);
    observeEntries(ids, more);
  }

  @Override
  void observeEntries(int[] ids, int more) {
    boolean[] used = new boolean[size];
    for (int i = 0; i < more; i++) {
      used[ids[i]] = true;
    }
    for (int id = 0; id < size; id++) {
      if (used[id]) {
        page.add(entries.data, entries.starts[id], entries.lengths[id]);
      }
    }
  }

  @Override
  int dictionarySize() {
    return size;
  }

  @Override
  long dictionaryBytes() {
    return entryBytes + (long) size * lengthBytes();
  }

  @Override
  long plainBytes(int[] ids, int more) {
    return plainBytes(entries, ids, more);
  }

  @Override
  void writeDictionary(ByteSink out) {
    write(entries, Rows.range(0, size), size, out);
  }

  @Override
  @Nullable Extremes extremes(boolean ofChunk) {
    Span span = ofChunk ? chunk : page;
    byte[] min = Objects.requireNonNull(span.min);
    byte[] max = span.max;
    chunk.add(min, 0, min.length);
    chunk.add(max, 0, max.length);
    page.min = null;
    byte[] above = max.length <= BOUND_BYTES ? max : shortAbove(max);
    return above.length > LONGEST_BOUND ? null : new Extremes(shortBelow(min), above);
  }

  private static byte[] shortBelow(byte[] value) {
    int length = Math.min(value.length, BOUND_BYTES);
    while (length > 0 && length < value.length && Utf8.isContinuation(value[length])) {
      length--;
    }
    return Arrays.copyOf(value, length);
  }

  /** Raises the last byte of an early character, so that UTF-8 stays well formed. */
  private static byte[] shortAbove(byte[] value) {
    for (int last = BOUND_BYTES - 1; last >= 0; last--) {
      boolean raisable = value[last] < (byte) 0xbf || (value[last] >= 0 && value[last] < 0x7f);
      if (raisable && !Utf8.isContinuation(value[last + 1])) {
        byte[] above = Arrays.copyOf(value, last + 1);
        above[last]++;
        return above;
      }
    }
    return value;
  }

  private int lengthBytes() {
    return decimalWidth == 0 ? Integer.BYTES : 0;
  }

  private long plainBytes(BytesVector strings, int[] rows, int count) {
    long bytes = (long) count * lengthBytes();
    for (int i = 0; i < count; i++) {
      bytes += strings.lengths[rows[i]];
    }
    return bytes;
  }

  private void write(BytesVector strings, int[] rows, int count, ByteSink out) {
    int at = out.extend(plainBytes(strings, rows, count));
    byte[] target = out.array();
    int prefix = lengthBytes();
    for (int i = 0; i < count; i++) {
      int length = strings.lengths[rows[i]];
      LittleEndian.putInt(target, at, length);
      System.arraycopy(
          strings.data, length == 0 ? 0 : strings.starts[rows[i]], target, at + prefix, length);
      at += prefix + length;
    }
  }

  /** Decimals are converted into a vector that has one row for each index. */
  private BytesVector asBytes(FlatVector values, int[] indexes, int count) {
    if (!(values instanceof WideDecimalVector wide)) {
      return (BytesVector) values;
    }
    decimals.reset();
    decimals.ensureCapacity(count);
    for (int i = 0; i < count; i++) {
      int at = decimals.allocate(i, decimalWidth);
      wide.putBigEndian(indexes[i], decimals.data, at, decimalWidth);
    }
    return decimals;
  }

  private int idOf(BytesVector strings, int row) {
    int mask = slots.length - 1;
    int slot = slotOf(strings, row, mask);
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      if (entries.equalValue(slots[slot] - 1, strings, row)) {
        return slots[slot] - 1;
      }
    }
    entries.ensureCapacity(size + 1);
    int length = strings.lengths[row];
    entries.set(size, strings.data, length == 0 ? 0 : strings.starts[row], length);
    entryBytes += length;
    slots[slot] = ++size;
    if (2 * size > mask) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    slots = new int[4 * slots.length];
    int mask = slots.length - 1;
    for (int id = 0; id < size; id++) {
      int slot = slotOf(entries, id, mask);
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = id + 1;
    }
  }

  private static int slotOf(BytesVector strings, int row, int mask) {
    int length = strings.lengths[row];
    return (int) (Hashing.of(strings.data, length == 0 ? 0 : strings.starts[row], length) >>> 32)
        & mask;
  }

  /** The least and greatest of some values. Most are told from both by their first eight bytes. */
  private final class Span {
    byte @Nullable [] min;
    byte[] max = new byte[0];
    private long minHead;
    private long maxHead;

    void add(byte[] data, int start, int length) {
      int from = length == 0 ? 0 : start;
      long head = Long.reverseBytes(Hashing.prefix(data, from, length));
      head ^= decimalWidth == 0 ? Long.MIN_VALUE : 0;
      if (min == null || head <= minHead || head >= maxHead) {
        widen(head, data, from, from + length);
      }
    }

    private void widen(long head, byte[] data, int from, int to) {
      boolean first = min == null;
      if (min == null || compare(head, data, from, to, minHead, min) < 0) {
        min = Arrays.copyOfRange(data, from, to);
        minHead = head;
      }
      if (first || compare(head, data, from, to, maxHead, max) > 0) {
        max = Arrays.copyOfRange(data, from, to);
        maxHead = head;
      }
    }

    private static int compare(
        long head, byte[] data, int from, int to, long otherHead, byte[] other) {
      return head != otherHead
          ? Long.compare(head, otherHead)
          : Arrays.compareUnsigned(data, from, to, other, 0, other.length);
    }
  }
}
