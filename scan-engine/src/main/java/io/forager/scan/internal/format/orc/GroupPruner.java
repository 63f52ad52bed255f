package io.forager.scan.internal.format.orc;

import io.forager.scan.internal.format.ColumnFilter;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.util.BloomFilter;

/** Rules out a stripe's row groups by one column's row index and bloom filters. */
record GroupPruner(Stripe stripe, OrcType column, ColumnFilter filter) {
  /** More than a false-positive rate of one in a billion billion needs. */
  private static final int MAX_HASH_FUNCTIONS = 64;

  void prune(BitSet groups) throws IOException {
    if (column.refusal() != null) {
      return;
    }
    pruneByBounds(groups);
    boolean modern = stripe.has(column, Kind.BLOOM_FILTER_UTF8);
    if (!groups.isEmpty() && (modern || stripe.has(column, Kind.BLOOM_FILTER))) {
      List<Object> points = filter.points();
      if (points != null && stripe.file.statistics.trustsBloomFilter(column, modern, points)) {
        pruneByBloomFilters(groups, modern ? Kind.BLOOM_FILTER_UTF8 : Kind.BLOOM_FILTER, points);
      }
    }
  }

  private void pruneByBounds(BitSet groups) throws IOException {
    for (int group = groups.nextSetBit(0); group >= 0; group = groups.nextSetBit(group + 1)) {
      if (!filter.admits(stripe.bounds(column, group))) {
        groups.clear(group);
      }
    }
  }

  private void pruneByBloomFilters(BitSet groups, Kind kind, List<Object> points)
      throws IOException {
    List<OrcProto.BloomFilter> filters =
        stripe.stream(column, kind).parse(OrcProto.BloomFilterIndex.parser()).getBloomFilterList();
    if (filters.size() != stripe.groupCount()) {
      return;
    }
    for (int group = groups.nextSetBit(0); group >= 0; group = groups.nextSetBit(group + 1)) {
      if (!mayHoldAny(filters.get(group), points)) {
        groups.clear(group);
      }
    }
  }

  private static boolean mayHoldAny(OrcProto.BloomFilter stored, List<Object> points) {
    long[] bits = bits(stored);
    if (bits.length == 0 || stored.getNumHashFunctions() > MAX_HASH_FUNCTIONS) {
      return true;
    }
    BloomFilter bloom = new BloomFilter(bits, stored.getNumHashFunctions());
    return points.stream()
        .anyMatch(
            point ->
                point instanceof byte[] bytes ? bloom.test(bytes) : bloom.testLong((Long) point));
  }

  private static long[] bits(OrcProto.BloomFilter stored) {
    if (!stored.hasUtf8Bitset()) {
      return stored.getBitsetList().stream().mapToLong(Long::longValue).toArray();
    }
    LongBuffer words =
        stored.getUtf8Bitset().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    long[] bits = new long[words.remaining()];
    words.get(bits);
    return bits;
  }
}
