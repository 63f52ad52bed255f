package io.forager.scan.internal.format.parquet;

import io.forager.scan.internal.format.parquet.encoding.Corruption;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Parses Parquet's structures from an array, which their binary fields then share. Unlike the
 * library's own stream readers, it refuses a list or string longer than the bytes at hand.
 */
final class Thrift extends TTransport {
  private final byte[] data;
  private final int end;
  private int position;

  private Thrift(byte[] data, int start, int length) {
    this.data = data;
    position = start;
    end = start + length;
  }

  /** Fills {@code struct}, and returns how many bytes that took. */
  static int parse(TBase<?, ?> struct, byte[] data, int start, int length) throws TException {
    Thrift input = new Thrift(data, start, length);
    try {
      struct.read(new TCompactProtocol(input, length, length));
    } catch (RuntimeException | StackOverflowError e) {
      throw new TException("malformed Thrift data", e);
    }
    return input.position - start;
  }

  /** Fills {@code struct} from the file, and returns how many bytes that took. */
  static int read(TBase<?, ?> struct, OpenFile file, long position, int length, String what)
      throws IOException {
    if (position < 0 || length < 0 || position > file.entry().length() - length) {
      throw Corruption.of(what + " lies outside the file");
    }
    byte[] data = new byte[length];
    file.read(position, data, 0, length);
    return parse(struct, data, 0, length, what);
  }

  static int parse(TBase<?, ?> struct, byte[] data, int start, int length, String what) {
    try {
      return parse(struct, data, start, length);
    } catch (TException e) {
      throw Corruption.of(what + " is corrupt", e);
    }
  }

  @Override
  public int read(byte[] target, int offset, int length) throws TTransportException {
    checkReadBytesAvailable(length);
    System.arraycopy(data, position, target, offset, length);
    position += length;
    return length;
  }

  @Override
  public void checkReadBytesAvailable(long length) throws TTransportException {
    if (length > end - position) {
      throw new TTransportException(TTransportException.END_OF_FILE, "the data is cut short");
    }
  }

  @Override
  public byte[] getBuffer() {
    return data;
  }

  @Override
  public int getBufferPosition() {
    return position;
  }

  @Override
  public int getBytesRemainingInBuffer() {
    return end - position;
  }

  @Override
  public void consumeBuffer(int length) {
    position += length;
  }

  @Override
  public TConfiguration getConfiguration() {
    return TConfiguration.DEFAULT;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void updateKnownMessageSize(long size) {}

  @Override
  public void resetMessageSizeAndConsumedBytes(long size) {}

  @Override
  public void open() {}

  @Override
  public void close() {}
}
