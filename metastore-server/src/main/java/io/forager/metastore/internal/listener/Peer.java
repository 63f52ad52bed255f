package io.forager.metastore.internal.listener;

import io.forager.catalog.internal.thrift.SocketTransport;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** The client at the other end of a connection, once its handshake is over. */
public final class Peer {
  private final Handshake handshake;
  private final SocketTransport transport;
  private final @Nullable String refusal;
  private @Nullable SignedIn signedIn;

  Peer(
      Handshake handshake,
      SocketTransport transport,
      @Nullable SignedIn signedIn,
      @Nullable String refusal) {
    this.handshake = handshake;
    this.transport = transport;
    this.signedIn = signedIn;
    this.refusal = refusal;
  }

  /** Null for a client that has not used SASL, until {@link #signIn}. */
  public @Nullable SignedIn signedIn() {
    return signedIn;
  }

  public InetAddress address() {
    return transport.socket().getInetAddress();
  }

  /** For a protocol in which a call carries the name and the password or token. */
  public void signIn(String user, String secret) {
    signedIn = handshake.withPassword(transport.socket(), user, secret);
    transport.getConfiguration().setMaxMessageSize(handshake.maxMessageBytes());
  }

  SocketTransport transport() {
    return transport;
  }

  /** Why none of the client's calls is served, if that is so. */
  @Nullable String refusal() {
    return refusal;
  }
}
