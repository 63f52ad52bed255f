package io.forager.scan.internal.format.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.parquet.encoding.Corruption;
import io.forager.scan.internal.storage.OpenFile;
import io.forager.scan.internal.vector.LittleEndian;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.FileMetaData;

/** Apache Parquet. A file ends with its footer, the footer's length, and a magic word. */
public final class ParquetFormat implements FileFormat {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TRAILER = 8;
  private static final int MAX_FOOTER = 256 * 1024 * 1024;

  @Override
  public DataFile describe(OpenFile file, ReadOptions options) throws IOException {
    long length = file.entry().length();
    if (length < MAGIC.length() + TRAILER) {
      throw Corruption.of("it is too short for a Parquet file: " + length + " bytes");
    }
    byte[] tail = new byte[(int) Math.min(length, file.efficientReadSize() / 16)];
    file.read(length - tail.length, tail, 0, tail.length);
    checkMagic(file, new String(tail, tail.length - MAGIC.length(), MAGIC.length(), US_ASCII));

    int end = tail.length - TRAILER;
    int size = LittleEndian.intAt(tail, end);
    if (size <= 0 || size > length - TRAILER - MAGIC.length()) {
      throw Corruption.of("the Parquet footer has the impossible length " + size);
    }
    if (size > MAX_FOOTER) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "the Parquet footer takes " + size + " bytes, over 256 MB");
    }
    FileMetaData footer = new FileMetaData();
    if (size > end) {
      Thrift.read(footer, file, length - TRAILER - size, size, "the Parquet footer");
    } else {
      Thrift.parse(
          footer, Arrays.copyOfRange(tail, end - size, end), 0, size, "the Parquet footer");
    }
    PageIndexes indexes = PageIndexes.within(tail, length, footer, Math.max(0, end - size));
    return new ParquetFile(footer, size, indexes, options.zone());
  }

  private static void checkMagic(OpenFile file, String magic) throws IOException {
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "it uses Parquet's modular encryption, which is not supported");
    }
    if (!magic.equals(MAGIC)) {
      byte[] head = new byte[MAGIC.length()];
      file.read(0, head, 0, head.length);
      throw Corruption.of(
          new String(head, US_ASCII).equals(MAGIC)
              ? "the Parquet footer is missing: the file is truncated, or still being written"
              : "it is not a Parquet file");
    }
  }
}
