package io.forager.catalog.internal.thrift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.nio.ByteBuffer;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/**
 * Thrift's SASL handshake, for both ends. Thrift's own transport needs a provider for the whole JVM
 * to serve PLAIN, and allocates whatever size a peer declares before the peer has signed in.
 */
public final class SaslChannel {
  /** The first byte that a SASL client sends. */
  public static final int START = 1;

  private static final int OK = 2;
  private static final int BAD = 3;
  private static final int COMPLETE = 5;
  private static final int HEADER_BYTES = 1 + Integer.BYTES;
  private static final int MAX_PAYLOAD_BYTES = 1 << 20;

  private record Message(int status, byte[] payload) {}

  private final Socket socket;
  private final InputStream input;

  /** {@code input} is the socket's, or wraps it. */
  public SaslChannel(Socket socket, InputStream input) {
    this.socket = socket;
    this.input = input;
  }

  /** The client's whole part. A refusal is a {@link SaslException} with the server's words. */
  SocketTransport signIn(SaslClient client) throws IOException {
    byte[] opening = client.hasInitialResponse() ? client.evaluateChallenge(new byte[0]) : null;
    send(START, client.getMechanismName().getBytes(UTF_8));
    send(client.isComplete() ? COMPLETE : OK, opening);
    while (true) {
      Message challenge = receive();
      byte[] response = client.isComplete() ? null : client.evaluateChallenge(challenge.payload);
      if (challenge.status == COMPLETE) {
        break;
      }
      send(client.isComplete() ? COMPLETE : OK, response);
    }
    if (!client.isComplete()) {
      throw new SaslException("the server did not prove who it is");
    }
    return transport(
        SaslFrames.Protection.of(client::getNegotiatedProperty, client::wrap, client::unwrap),
        Integer.MAX_VALUE);
  }

  /** The same by PLAIN, whose one message is whom to act for, a name and a password. */
  public SocketTransport signIn(String user, String password) throws IOException {
    send(START, "PLAIN".getBytes(UTF_8));
    send(COMPLETE, String.join("\0", "", user, password).getBytes(UTF_8));
    if (receive().status != COMPLETE) {
      throw new ProtocolException("the other end does not speak PLAIN");
    }
    return transport(null, Integer.MAX_VALUE);
  }

  /** The mechanism that the client asks for. */
  public String mechanism() throws IOException {
    return new String(receive().payload, UTF_8);
  }

  /** The client's next message. */
  public byte[] response() throws IOException {
    return receive().payload;
  }

  /** Exchanges messages until the client is known, and returns the last, for {@link #accept}. */
  public byte @Nullable [] negotiate(SaslServer server, byte[] opening) throws IOException {
    byte[] challenge = server.evaluateResponse(opening);
    while (!server.isComplete()) {
      send(OK, challenge);
      challenge = server.evaluateResponse(response());
    }
    return challenge;
  }

  /** Lets the client in, with the protection that {@code server} has agreed, if there is one. */
  public SocketTransport accept(
      @Nullable SaslServer server, byte @Nullable [] lastChallenge, int maxMessageBytes)
      throws IOException {
    send(COMPLETE, lastChallenge);
    return transport(
        server == null
            ? null
            : SaslFrames.Protection.of(server::getNegotiatedProperty, server::wrap, server::unwrap),
        maxMessageBytes);
  }

  public void refuse(String reason) throws IOException {
    send(BAD, reason.getBytes(UTF_8));
  }

  private SocketTransport transport(SaslFrames.@Nullable Protection protection, int maxMessageBytes)
      throws IOException {
    return new SocketTransport(
        socket,
        new SaslFrames.Input(input, protection, maxMessageBytes),
        new SaslFrames.Output(socket.getOutputStream(), protection),
        false,
        maxMessageBytes);
  }

  private void send(int status, byte @Nullable [] payload) throws IOException {
    byte[] bytes = requireNonNullElse(payload, new byte[0]);
    ByteBuffer message = ByteBuffer.allocate(HEADER_BYTES + bytes.length);
    socket
        .getOutputStream()
        .write(message.put((byte) status).putInt(bytes.length).put(bytes).array());
  }

  private Message receive() throws IOException {
    ByteBuffer header = ByteBuffer.wrap(SaslFrames.readFully(input, HEADER_BYTES));
    int status = header.get();
    int length = header.getInt();
    if (status < START || status > COMPLETE || length < 0 || length > MAX_PAYLOAD_BYTES) {
      throw new ProtocolException("the other end does not speak SASL");
    }
    byte[] payload = SaslFrames.readFully(input, length);
    if (status >= BAD && status != COMPLETE) {
      throw new SaslException(new String(payload, UTF_8));
    }
    return new Message(status, payload);
  }
}
