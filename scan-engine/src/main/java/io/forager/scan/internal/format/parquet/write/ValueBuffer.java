package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column chunk that are not NULL. A page holds dictionary ids until the
 * dictionary proves useless or grows too large; the chunk's later pages are plain.
 */
abstract class ValueBuffer {
  private static final int MOST_TRANSLATED = 1 << 17;
  private static final int UNKNOWN = -1;

  /** The least and greatest value, spelled as in a plain page but with no length. */
  record Extremes(byte[] min, byte[] max) {}

  final ByteSink plain = new ByteSink();

  private final long dictionaryLimit;
  private final int[] single = new int[1];
  private boolean encodesIds;
  private boolean wroteIds;
  private int[] ids = new int[0];
  private int count;

  /** Our id for each entry of the dictionary in which values last arrived. */
  private int[] translation = new int[0];

  private @Nullable FlatVector translated;

  ValueBuffer(long dictionaryLimit) {
    this.dictionaryLimit = dictionaryLimit;
    encodesIds = dictionaryLimit > 0;
  }

  /** Adds the values that {@code source.base()} has at {@code indexes}. */
  final void add(Vector source, int[] indexes, int more) {
    if (!encodesIds) {
      addPlain(source.base(), indexes, more);
    } else {
      if (ids.length < count + more) {
        ids = Arrays.copyOf(ids, Math.max(count + more, 2 * ids.length));
      }
      if (source instanceof DictionaryVector encoded && encoded.dictionarySize <= MOST_TRANSLATED) {
        translate(encoded, indexes, more);
      } else {
        lookUp(source.base(), indexes, more, ids, count);
      }
    }
    count += more;
  }

  final int count() {
    return count;
  }

  final long pageBytes() {
    return encodesIds ? (long) count * idWidth() / Byte.SIZE : plain.size();
  }

  final long sizeInBytes() {
    return plain.size() + (long) Integer.BYTES * ids.length + 2 * dictionaryBytes();
  }

  final boolean isDictionaryFull() {
    return encodesIds && dictionaryBytes() > dictionaryLimit;
  }

  /** Whether the chunk needs its dictionary page. */
  final boolean hasDictionary() {
    return wroteIds;
  }

  /** Ends a page. Its {@link #extremes} are then known. */
  final Encoding drainTo(ByteSink page) {
    if (encodesIds && !wroteIds && count > 0 && !dictionaryPays()) {
      addEntriesPlain(ids, count);
      encodesIds = false;
    }
    boolean asIds = encodesIds && count > 0;
    if (asIds) {
      observeEntries(ids, count);
      page.write(idWidth());
      HybridEncoder.encode(ids, count, idWidth(), page);
      wroteIds = true;
      encodesIds = !isDictionaryFull();
    } else {
      drainPlain(page);
    }
    count = 0;
    return asIds ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN;
  }

  void drainPlain(ByteSink page) {
    page.write(plain.array(), 0, plain.size());
    plain.clear();
  }

  /** Stores the values' ids from {@code at} on, adding the new ones to the dictionary. */
  abstract void lookUp(FlatVector values, int[] indexes, int more, int[] target, int at);

  /** Adds values to {@link #plain}, and to the page's extremes. */
  abstract void addPlain(FlatVector values, int[] indexes, int more);

  /** The same, for entries of the dictionary. */
  abstract void addEntriesPlain(int[] entries, int more);

  /** Adds entries of the dictionary to the page's extremes only. */
  abstract void observeEntries(int[] entries, int more);

  abstract int dictionarySize();

  abstract long dictionaryBytes();

  /** What these entries would take in a plain page. */
  abstract long plainBytes(int[] entries, int more);

  abstract void writeDictionary(ByteSink page);

  /**
   * Those of the last page, or of all pages if {@code ofChunk}; null if they cannot be told. Asked
   * once for each page that has values.
   */
  abstract @Nullable Extremes extremes(boolean ofChunk);

  private boolean dictionaryPays() {
    return dictionaryBytes() + pageBytes() < plainBytes(ids, count) * 0.9;
  }

  private int idWidth() {
    return Math.max(1, HybridEncoder.bitWidth(Math.max(0, dictionarySize() - 1)));
  }

  private void translate(DictionaryVector source, int[] indexes, int more) {
    if (source.dictionary != translated || source.dictionarySize != translation.length) {
      translated = source.dictionary;
      translation = new int[source.dictionarySize];
      Arrays.fill(translation, UNKNOWN);
    }
    int[] known = translation;
    int[] target = ids;
    int at = count;
    int missing = 0;
    for (int i = 0; i < more; i++) {
      int id = known[indexes[i]];
      target[at + i] = id;
      missing |= id;
    }
    for (int i = 0; missing < 0 && i < more; i++) {
      if (known[indexes[i]] == UNKNOWN) {
        single[0] = indexes[i];
        lookUp(source.dictionary, single, 1, known, indexes[i]);
      }
      target[at + i] = known[indexes[i]];
    }
  }
}
