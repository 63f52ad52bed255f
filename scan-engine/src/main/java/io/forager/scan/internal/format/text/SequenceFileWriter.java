package io.forager.scan.internal.format.text;

import io.forager.scan.internal.output.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Frames records as Hive does in an uncompressed SequenceFile: an empty key, and a Text value. */
final class SequenceFileWriter {
  private static final int SYNC_BYTES = 16;
  private static final int SYNC_INTERVAL = 100_000;
  private static final int SYNC_ESCAPE = -1;
  private static final int LONGEST_ONE_BYTE_LENGTH = 127;

  private final ByteSink framed = new ByteSink();
  private final byte[] sync = new byte[SYNC_BYTES];
  private long sinceSync;

  SequenceFileWriter() {
    ThreadLocalRandom.current().nextBytes(sync);
    framed.write(new byte[] {'S', 'E', 'Q', 6});
    for (String type : List.of("BytesWritable", "Text")) {
      byte[] name = ("org.apache.hadoop.io." + type).getBytes(StandardCharsets.UTF_8);
      writeText(name, 0, name.length);
    }
    // Neither kind of compression, and no metadata.
    framed.writeLittleEndian(0, 2 + Integer.BYTES);
    framed.write(sync);
  }

  void add(byte[] record, int start, int length) {
    if (sinceSync >= SYNC_INTERVAL) {
      writeInt(SYNC_ESCAPE);
      framed.write(sync);
      sinceSync = 0;
    }
    int recordBytes = Integer.BYTES + 1 + extraLengthBytes(length) + length;
    writeInt(recordBytes);
    writeInt(Integer.BYTES);
    writeInt(0);
    writeText(record, start, length);
    sinceSync += recordBytes;
  }

  void drainTo(OutputStream out) throws IOException {
    framed.drainTo(out);
  }

  private void writeText(byte[] text, int start, int length) {
    int extra = extraLengthBytes(length);
    framed.write(extra == 0 ? length : -112 - extra);
    for (int place = extra - 1; place >= 0; place--) {
      framed.write(length >> (Byte.SIZE * place));
    }
    framed.write(text, start, length);
  }

  private static int extraLengthBytes(int length) {
    return length <= LONGEST_ONE_BYTE_LENGTH
        ? 0
        : Integer.BYTES - Integer.numberOfLeadingZeros(length) / Byte.SIZE;
  }

  private void writeInt(int value) {
    framed.writeLittleEndian(Integer.reverseBytes(value), Integer.BYTES);
  }
}
