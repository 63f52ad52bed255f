package io.forager.scan.internal.format.parquet;

import io.forager.scan.internal.format.Buffers;
import io.forager.scan.internal.format.codec.Codec;
import io.forager.scan.internal.format.codec.Decompressor;
import io.forager.scan.internal.storage.OpenFile;
import io.forager.scan.internal.vector.Rows;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.format.CompressionCodec;

/** What the readers of one cursor share. A scratch array lasts until it is next asked for. */
final class Workspace {
  final OpenFile file;
  final PageIndexes indexes;
  final Buffers buffers;

  private final Map<CompressionCodec, Decompressor> decompressors =
      new EnumMap<>(CompressionCodec.class);
  private int[] positions = new int[0];
  private int[] levels = new int[0];
  private int[] identity = Rows.all();

  Workspace(OpenFile file, PageIndexes indexes, Buffers buffers) {
    this.indexes = indexes;
    this.file = file;
    this.buffers = buffers;
  }

  /** {@code array} if it is long enough, else a new one. */
  static int[] atLeast(int[] array, int length) {
    return array.length >= length ? array : new int[Math.max(length, 2 * array.length)];
  }

  int[] positions(int length) {
    positions = atLeast(positions, length);
    return positions;
  }

  int[] levels(int length) {
    levels = atLeast(levels, length);
    return levels;
  }

  /** 0, 1, 2 and so on. */
  int[] identity(int length) {
    if (length <= Rows.all().length) {
      return Rows.all();
    }
    if (identity.length < length) {
      identity = IntStream.range(0, length + length / 2).toArray();
    }
    return identity;
  }

  Decompressor decompressor(CompressionCodec codec) {
    return decompressors.computeIfAbsent(codec, key -> codec(key).newDecompressor());
  }

  void close() {
    decompressors.values().forEach(Decompressor::close);
    decompressors.clear();
  }

  private static Codec codec(CompressionCodec codec) {
    return switch (codec) {
      case SNAPPY -> Codec.SNAPPY;
      case GZIP -> Codec.GZIP;
      case LZO -> Codec.HADOOP_LZO;
      case BROTLI -> Codec.BROTLI;
      case LZ4 -> Codec.HADOOP_LZ4;
      case ZSTD -> Codec.ZSTD;
      case LZ4_RAW -> Codec.LZ4;
      case UNCOMPRESSED -> throw new IllegalArgumentException("There is nothing to decompress");
    };
  }
}
