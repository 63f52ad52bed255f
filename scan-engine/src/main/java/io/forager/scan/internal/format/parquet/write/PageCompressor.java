package io.forager.scan.internal.format.parquet.write;

import com.github.luben.zstd.ZstdCompressCtx;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.codec.StreamCodec;
import io.forager.scan.internal.output.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Finishes the pages of one file, in buffers that its columns share. */
final class PageCompressor implements AutoCloseable {
  private final CompressionCodec codec;
  private final ByteSink body = new ByteSink();
  private final ByteSink packed = new ByteSink();
  private final ByteSink header = new ByteSink();
  private final CRC32 checksum = new CRC32();
  private @Nullable ZstdCompressCtx zstd;
  private @Nullable Compressor lz4;

  /** A page with its header, as it stands in the file. */
  record Stored(byte[] bytes, int uncompressedSize) {}

  PageCompressor(CompressionCodec codec) {
    this.codec = codec;
  }

  static CompressionCodec codec(String name) {
    return switch (name) {
      case "none" -> CompressionCodec.UNCOMPRESSED;
      case "snappy", "gzip", "zstd", "lz4", "lz4_raw" ->
          CompressionCodec.valueOf(name.toUpperCase(Locale.ROOT));
      default ->
          throw WriteOptions.unknownCompression(name, "none, snappy, gzip, zstd, lz4 and lz4_raw");
    };
  }

  /** Where the caller puts the next page's bytes. */
  ByteSink start() {
    body.clear();
    return body;
  }

  /** Completes {@code description} with the sizes and the checksum. */
  Stored finish(PageHeader description) throws IOException {
    ByteSink content = compress();
    checksum.reset();
    checksum.update(content.array(), 0, content.size());
    description
        .setUncompressed_page_size(body.size())
        .setCompressed_page_size(content.size())
        .setCrc((int) checksum.getValue());
    header.clear();
    Util.writePageHeader(description, header);
    byte[] bytes = Arrays.copyOf(header.array(), header.size() + content.size());
    System.arraycopy(content.array(), 0, bytes, header.size(), content.size());
    return new Stored(bytes, header.size() + body.size());
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
    }
  }

  private ByteSink compress() throws IOException {
    if (codec == CompressionCodec.UNCOMPRESSED) {
      return body;
    }
    packed.clear();
    if (codec == CompressionCodec.GZIP || codec == CompressionCodec.LZ4) {
      StreamCodec framing = codec == CompressionCodec.GZIP ? StreamCodec.GZIP : StreamCodec.LZ4;
      try (OutputStream stream = framing.create(packed)) {
        stream.write(body.array(), 0, body.size());
      }
    } else {
      // Snappy's bound on how much a block can grow is the widest of the three.
      packed.extend(body.size() + body.size() / 6L + 128);
      packed.truncate(compressBlock(body.array(), body.size(), packed.array(), packed.size()));
    }
    return packed;
  }

  private int compressBlock(byte[] source, int length, byte[] target, int room) throws IOException {
    if (codec == CompressionCodec.SNAPPY) {
      return Snappy.compress(source, 0, length, target, 0);
    }
    if (codec == CompressionCodec.ZSTD) {
      zstd = zstd == null ? new ZstdCompressCtx() : zstd;
      return zstd.compressByteArray(target, 0, room, source, 0, length);
    }
    lz4 = lz4 == null ? new Lz4Compressor() : lz4;
    return lz4.compress(source, 0, length, target, 0, room);
  }
}
