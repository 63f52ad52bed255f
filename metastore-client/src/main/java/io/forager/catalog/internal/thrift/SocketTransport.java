package io.forager.catalog.internal.thrift;

import io.forager.shaded.thrift.TConfiguration;
import io.forager.shaded.thrift.transport.TTransport;
import io.forager.shaded.thrift.transport.TTransportException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.slf4j.LoggerFactory;

/**
 * A buffered socket. Thrift allocates a string or list as soon as it has read its declared size;
 * this transport first waits for that many bytes, so a peer gets no more memory than it has really
 * sent.
 */
public final class SocketTransport extends TTransport {
  private static final int IDLE_BUFFER = 4 << 10;
  private static final int BUSY_BUFFER = 128 << 10;
  private static final int FRAME_HEADER = Integer.BYTES;

  private final Socket socket;
  private final InputStream input;
  private final OutputStream output;
  private final boolean framed;
  private final TConfiguration configuration = new TConfiguration();

  private byte[] received = new byte[IDLE_BUFFER];
  private int position;
  private int limit;
  private long messageBytes;
  private boolean betweenMessages = true;

  private byte[] unsent = new byte[IDLE_BUFFER];
  private int unsentLength;

  public SocketTransport(Socket socket, boolean framed, int maxMessageSize) throws IOException {
    this(socket, socket.getInputStream(), socket.getOutputStream(), framed, maxMessageSize);
  }

  /** The streams are the socket's, or layers over them. */
  public SocketTransport(
      Socket socket, InputStream input, OutputStream output, boolean framed, int maxMessageSize)
      throws IOException {
    socket.setTcpNoDelay(true);
    socket.setKeepAlive(true);
    this.socket = socket;
    this.input = input;
    this.output = output;
    this.framed = framed;
    this.unsentLength = framed ? FRAME_HEADER : 0;
    configuration.setMaxMessageSize(maxMessageSize);
  }

  public Socket socket() {
    return socket;
  }

  /** Waits for the first byte of the next message. */
  public void awaitMessage() throws TTransportException {
    if (position == limit && received.length > IDLE_BUFFER) {
      received = new byte[IDLE_BUFFER];
      position = 0;
      limit = 0;
    }
    messageBytes = 0;
    fill(1);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws TTransportException {
    if (framed && betweenMessages) {
      betweenMessages = false;
      fill(FRAME_HEADER);
      int frame = ByteBuffer.wrap(received, position, FRAME_HEADER).getInt();
      position += FRAME_HEADER;
      checkReadBytesAvailable(Integer.toUnsignedLong(frame));
    }
    checkReadBytesAvailable(length);
    System.arraycopy(received, position, target, offset, length);
    consumeBuffer(length);
    return length;
  }

  @Override
  public void checkReadBytesAvailable(long count) throws TTransportException {
    if (count < 0 || messageBytes + count > configuration.getMaxMessageSize()) {
      throw new TTransportException(
          TTransportException.MESSAGE_SIZE_LIMIT,
          "The message is larger than the limit of "
              + configuration.getMaxMessageSize()
              + " bytes");
    }
    fill((int) count);
  }

  private void fill(int count) throws TTransportException {
    try {
      while (limit - position < count) {
        makeRoom();
        int read = input.read(received, limit, received.length - limit);
        if (read < 0) {
          throw new TTransportException(
              TTransportException.END_OF_FILE, "the connection was closed");
        }
        limit += read;
      }
    } catch (IOException e) {
      throw new TTransportException(
          e instanceof SocketTimeoutException
              ? TTransportException.TIMED_OUT
              : TTransportException.UNKNOWN,
          e.getMessage(),
          e);
    }
  }

  private void makeRoom() {
    int unread = limit - position;
    if (limit == received.length || unread == 0) {
      boolean grow =
          limit == received.length
              && (received.length < BUSY_BUFFER || unread > received.length / 2);
      byte[] target =
          grow ? new byte[(int) Math.min(received.length * 2L, Integer.MAX_VALUE - 8)] : received;
      System.arraycopy(received, position, target, 0, unread);
      received = target;
      position = 0;
      limit = unread;
    }
  }

  @Override
  public byte[] getBuffer() {
    return received;
  }

  @Override
  public int getBufferPosition() {
    return position;
  }

  @Override
  public int getBytesRemainingInBuffer() {
    // A frame's header must pass through read().
    return framed && betweenMessages ? 0 : limit - position;
  }

  @Override
  public void consumeBuffer(int length) {
    position += length;
    messageBytes += length;
  }

  @Override
  public void write(byte[] source, int offset, int length) throws TTransportException {
    if (length > unsent.length - unsentLength) {
      if (!framed && unsent.length >= BUSY_BUFFER) {
        send(false);
      }
      if (length > unsent.length - unsentLength) {
        unsent =
            Arrays.copyOf(
                unsent, Math.max(Math.multiplyExact(unsent.length, 2), unsentLength + length));
      }
    }
    System.arraycopy(source, offset, unsent, unsentLength, length);
    unsentLength += length;
  }

  /** Ends the message being written; whatever is read next begins a new one. */
  @Override
  public void flush() throws TTransportException {
    if (framed) {
      ByteBuffer.wrap(unsent).putInt(unsentLength - FRAME_HEADER);
    }
    send(true);
    if (unsent.length > IDLE_BUFFER) {
      unsent = new byte[IDLE_BUFFER];
    }
    betweenMessages = true;
    messageBytes = 0;
  }

  private void send(boolean endsMessage) throws TTransportException {
    try {
      output.write(unsent, 0, unsentLength);
      if (endsMessage) {
        output.flush();
      }
      unsentLength = framed ? FRAME_HEADER : 0;
    } catch (IOException e) {
      throw new TTransportException(e.getMessage(), e);
    }
  }

  @Override
  public boolean isOpen() {
    return !socket.isClosed();
  }

  @Override
  public void open() {}

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(SocketTransport.class).debug("Cannot close {}", socket, e);
    }
  }

  @Override
  public TConfiguration getConfiguration() {
    return configuration;
  }

  @Override
  public void updateKnownMessageSize(long size) {}

  @Override
  public void resetMessageSizeAndConsumedBytes(long size) {}
}
