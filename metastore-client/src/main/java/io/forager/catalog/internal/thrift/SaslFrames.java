package io.forager.catalog.internal.thrift;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslException;
import org.jspecify.annotations.Nullable;

/** What follows a SASL handshake: frames with a length, signed or encrypted if that was agreed. */
final class SaslFrames {
  /** Hive sends a message as one frame, and so do we, unless it is larger than this. */
  private static final int LARGEST_FRAME = 15 << 20;

  private static final int IDLE_BUFFER = 4 << 10;

  private SaslFrames() {}

  interface Coder {
    byte[] apply(byte[] bytes, int offset, int length) throws SaslException;
  }

  /** A security layer. {@code frameBytes} is the most that the peer takes in one frame. */
  record Protection(Coder wrap, Coder unwrap, int frameBytes) {
    /** Null if the two ends agreed on authentication alone. */
    static @Nullable Protection of(
        Function<String, @Nullable Object> agreed, Coder wrap, Coder unwrap) {
      Object quality = agreed.apply(Sasl.QOP);
      if (quality == null || "auth".equals(quality)) {
        return null;
      }
      int size = Integer.parseInt(String.valueOf(agreed.apply(Sasl.RAW_SEND_SIZE)));
      return new Protection(wrap, unwrap, size > 0 ? Math.min(size, LARGEST_FRAME) : LARGEST_FRAME);
    }
  }

  /** Memory grows with what arrives, not with {@code length}. */
  static byte[] readFully(InputStream input, int length) throws IOException {
    byte[] bytes = input.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException("the connection was closed");
    }
    return bytes;
  }

  static final class Input extends InputStream {
    private final InputStream wire;
    private final @Nullable Protection protection;
    private final int maxFrameBytes;
    private InputStream frame;
    private int remaining;

    Input(InputStream wire, @Nullable Protection protection, int maxFrameBytes) {
      this.wire = new BufferedInputStream(wire, IDLE_BUFFER);
      this.protection = protection;
      this.maxFrameBytes = maxFrameBytes;
      this.frame = this.wire;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      while (remaining == 0) {
        byte[] header = wire.readNBytes(Integer.BYTES);
        if (header.length < Integer.BYTES) {
          return -1;
        }
        open(ByteBuffer.wrap(header).getInt());
      }
      int read = frame.read(target, offset, Math.min(length, remaining));
      remaining -= Math.max(read, 0);
      return read;
    }

    private void open(int size) throws IOException {
      if (size < 0 || size > maxFrameBytes) {
        throw new IOException(
            "The message is larger than the limit of " + maxFrameBytes + " bytes");
      }
      if (protection == null) {
        remaining = size;
      } else {
        byte[] plain = protection.unwrap.apply(readFully(wire, size), 0, size);
        frame = new ByteArrayInputStream(plain);
        remaining = plain.length;
      }
    }
  }

  static final class Output extends OutputStream {
    private final OutputStream wire;
    private final @Nullable Protection protection;
    private final int fullFrame;
    private byte[] frame = new byte[IDLE_BUFFER];
    private int end = Integer.BYTES;

    Output(OutputStream wire, @Nullable Protection protection) {
      this.wire = wire;
      this.protection = protection;
      this.fullFrame = Integer.BYTES + (protection == null ? LARGEST_FRAME : protection.frameBytes);
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        if (end == fullFrame) {
          send();
        }
        int count = Math.min(length - done, fullFrame - end);
        if (end + count > frame.length) {
          frame = Arrays.copyOf(frame, Math.max(end + count, frame.length * 2));
        }
        System.arraycopy(source, offset + done, frame, end, count);
        end += count;
        done += count;
      }
    }

    @Override
    public void flush() throws IOException {
      if (end > Integer.BYTES) {
        send();
      }
      if (frame.length > IDLE_BUFFER) {
        frame = new byte[IDLE_BUFFER];
      }
    }

    private void send() throws IOException {
      int size = end - Integer.BYTES;
      end = Integer.BYTES;
      if (protection == null) {
        wire.write(ByteBuffer.wrap(frame).putInt(size).array(), 0, Integer.BYTES + size);
      } else {
        byte[] wrapped = protection.wrap.apply(frame, Integer.BYTES, size);
        wire.write(
            ByteBuffer.allocate(Integer.BYTES + wrapped.length)
                .putInt(wrapped.length)
                .put(wrapped)
                .array());
      }
    }
  }
}
