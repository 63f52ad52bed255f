package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.function.XxHash64;
import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.LittleEndian;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;

/** A column chunk's bloom filter, which is sized once its values are known. */
final class BloomBuilder {
  private static final double FALSE_POSITIVES = 0.01;

  private final int width;
  private long[] hashes = new long[64];
  private int count;

  /** For values of {@code width} bytes, or with 0, for those that follow their length. */
  BloomBuilder(int width) {
    this.width = width;
  }

  /** Adds the plain values with which a page ends. */
  void add(ByteSink page, int start) {
    for (int at = start; at < page.size(); ) {
      int length = width;
      if (width == 0) {
        length = LittleEndian.intAt(page.array(), at);
        at += Integer.BYTES;
      }
      if (count == hashes.length) {
        hashes = Arrays.copyOf(hashes, 2 * count);
      }
      hashes[count++] = XxHash64.ofBytes(page.array(), at, length, 0);
      at += length;
    }
  }

  long sizeInBytes() {
    return (long) Long.BYTES * hashes.length;
  }

  void writeTo(OutputStream out) throws IOException {
    BlockSplitBloomFilter filter =
        new BlockSplitBloomFilter(
            BlockSplitBloomFilter.optimalNumOfBits(Math.max(1, count), FALSE_POSITIVES) / Byte.SIZE,
            BlockSplitBloomFilter.UPPER_BOUND_BYTES);
    for (int i = 0; i < count; i++) {
      filter.insertHash(hashes[i]);
    }
    Util.writeBloomFilterHeader(
        new BloomFilterHeader(
            filter.getBitsetSize(),
            BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
            BloomFilterHash.XXHASH(new XxHash()),
            BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
        out);
    filter.writeTo(out);
  }
}
