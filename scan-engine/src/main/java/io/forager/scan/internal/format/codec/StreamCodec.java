package io.forager.scan.internal.format.codec;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** The ways in which Hadoop's codecs compress a stream whose length is not known beforehand. */
public enum StreamCodec {
  GZIP(".gz", "GzipCodec"),
  ZLIB(".deflate", "DefaultCodec DeflateCodec"),
  BZIP2(".bz2", "BZip2Codec"),
  ZSTD(".zst", "ZStandardCodec"),
  SNAPPY(".snappy", "SnappyCodec"),
  LZ4(".lz4", "Lz4Codec"),
  LZO(".lzo_deflate", "LzoCodec"),
  LZOP(".lzo", "LzopCodec"),
  XZ(".xz", "XZCodec");

  private static final int GZIP_BUFFER = 32 * 1024;
  private static final int XZ_MEMORY_LIMIT_KB = 256 * 1024;

  private final String extension;
  private final String classNames;

  StreamCodec(String extension, String classNames) {
    this.extension = extension;
    this.classNames = classNames;
  }

  public static Optional<StreamCodec> ofFile(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(codec -> lower.endsWith(codec.extension)).findFirst();
  }

  /** The codec that a Hadoop class stands for. */
  public static Optional<StreamCodec> ofClass(String name) {
    String simpleName = name.substring(name.lastIndexOf('.') + 1);
    return Arrays.stream(values())
        .filter(codec -> List.of(codec.classNames.split(" ")).contains(simpleName))
        .findFirst();
  }

  /** The unpacked bytes. Closing them frees native memory, and closes {@code packed}. */
  public InputStream open(InputStream packed) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPInputStream(packed, GZIP_BUFFER);
      case ZLIB -> new InflaterInputStream(packed);
      case BZIP2 -> new BZip2CompressorInputStream(packed, true);
      case ZSTD -> new ZstdInputStreamNoFinalizer(packed, RecyclingBufferPool.INSTANCE);
      case SNAPPY -> new SnappyHadoopStreams().createInputStream(packed);
      case LZ4 -> new Lz4HadoopStreams().createInputStream(packed);
      case LZO -> new LzoHadoopStreams().createInputStream(packed);
      case LZOP -> new LzopHadoopStreams().createInputStream(packed);
      case XZ -> new XZInputStream(packed, XZ_MEMORY_LIMIT_KB);
    };
  }

  public String extension() {
    return extension;
  }

  /** Packs what is written to it. Closing it ends the stream, and closes {@code packed}. */
  public OutputStream create(OutputStream packed) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPOutputStream(packed, GZIP_BUFFER);
      case ZLIB -> new DeflaterOutputStream(packed);
      case BZIP2 -> new BZip2CompressorOutputStream(packed);
      case ZSTD -> new ZstdOutputStreamNoFinalizer(packed, RecyclingBufferPool.INSTANCE);
      case SNAPPY -> new SnappyHadoopStreams().createOutputStream(packed);
      case LZ4 -> new Lz4HadoopStreams().createOutputStream(packed);
      case LZO -> new LzoHadoopStreams().createOutputStream(packed);
      case LZOP -> new LzopHadoopStreams().createOutputStream(packed);
      case XZ -> new XZOutputStream(packed, new LZMA2Options());
    };
  }
}
