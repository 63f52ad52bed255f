package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.LittleEndian;
import java.util.Arrays;

/** The repetition or definition levels of a page. While all are the greatest, none is stored. */
final class LevelBuffer {
  private final int greatest;
  private int[] levels = new int[0];
  private int stored;
  private int count;

  LevelBuffer(int greatest) {
    this.greatest = greatest;
  }

  int count() {
    return count;
  }

  void addGreatest(int more) {
    count += more;
  }

  void add(int[] source, int more) {
    if (greatest > 0) {
      store(more);
      System.arraycopy(source, 0, levels, count, more);
      stored += more;
    }
    count += more;
  }

  void drainTo(ByteSink page) {
    if (greatest > 0) {
      int start = page.extend(Integer.BYTES);
      int width = HybridEncoder.bitWidth(greatest);
      if (stored == 0) {
        HybridEncoder.run(greatest, count, width, page);
      } else {
        store(0);
        HybridEncoder.encode(levels, count, width, page);
      }
      LittleEndian.putInt(page.array(), start, page.size() - start - Integer.BYTES);
    }
    stored = 0;
    count = 0;
  }

  long sizeInBytes() {
    return (long) Integer.BYTES * stored;
  }

  private void store(int room) {
    if (levels.length < count + room) {
      levels = Arrays.copyOf(levels, Math.max(count + room, 2 * levels.length));
    }
    Arrays.fill(levels, stored, count, greatest);
    stored = count;
  }
}
