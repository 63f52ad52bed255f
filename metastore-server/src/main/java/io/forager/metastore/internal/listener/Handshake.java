package io.forager.metastore.internal.listener;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.thrift.PasswordLogin;
import io.forager.catalog.internal.thrift.SaslChannel;
import io.forager.catalog.internal.thrift.SocketTransport;
import io.forager.catalog.internal.thrift.Tls;
import io.forager.catalog.internal.thrift.WireFormat;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;

/**
 * Greets a listener's clients. A client's first byte tells whether it begins TLS, SASL or a call,
 * so one port serves every way of signing in that the settings allow.
 */
record Handshake(
    ListenerSecurity security, SignIns signIns, WireFormat format, int maxMessageBytes) {
  static final int PATIENCE_MILLIS = 20_000;

  /** What a client may send in one call before it has signed in. */
  private static final int STRANGERS_BYTES = 1 << 20;

  private static final String NEEDS_TLS =
      "This port needs TLS: set metastore.use.SSL=true, or add ssl=true to a jdbc:hive2 URL";

  Peer greet(Socket accepted) throws IOException {
    // Hive's anonymous clients may connect long before their first call.
    accepted.setSoTimeout(admitsAnyone() ? 0 : PATIENCE_MILLIS);
    Socket socket = accepted;
    int first = socket.getInputStream().read();
    accepted.setSoTimeout(PATIENCE_MILLIS);
    if (first == ServerTls.HANDSHAKE) {
      if (security.tls == null) {
        throw new ProtocolException("the client asks for TLS, which is not turned on");
      }
      socket = security.tls.secure(accepted);
      first = socket.getInputStream().read();
    }
    if (first < 0) {
      throw new EOFException();
    }
    PushbackInputStream input = new PushbackInputStream(socket.getInputStream());
    input.unread(first);
    return first == SaslChannel.START ? withSasl(socket, input) : withoutSasl(socket, input);
  }

  boolean admitsAnyone() {
    return security.withoutSasl == ListenerSecurity.WithoutSasl.ANONYMOUS;
  }

  private Peer withoutSasl(Socket socket, InputStream input) throws IOException {
    String refusal = null;
    if (lacksTls(socket)) {
      refusal = NEEDS_TLS;
    } else if (security.withoutSasl == ListenerSecurity.WithoutSasl.REFUSED) {
      refusal = "This metastore needs authentication: sign in with " + ways();
    }
    if (refusal != null) {
      signIns.refused(socket.getInetAddress(), refusal);
    }
    int limit = refusal == null && admitsAnyone() ? maxMessageBytes : STRANGERS_BYTES;
    return new Peer(
        this,
        new SocketTransport(socket, input, socket.getOutputStream(), format.framed(), limit),
        null,
        refusal);
  }

  private Peer withSasl(Socket socket, InputStream input) throws IOException {
    SaslChannel channel = new SaslChannel(socket, input);
    String mechanism = channel.mechanism();
    byte[] opening = channel.response();
    try {
      if (mechanism.equals("PLAIN")) {
        SignedIn signedIn = withPlain(socket, opening);
        return new Peer(this, channel.accept(null, null, maxMessageBytes), signedIn, null);
      }
      return withKerberos(socket, channel, mechanism, opening);
    } catch (ForagerException e) {
      channel.refuse(e.getMessage());
      throw new SaslException(e.getMessage(), e);
    }
  }

  /** PLAIN's one message is whom to act for, a name and a password, with NULs between them. */
  private SignedIn withPlain(Socket socket, byte[] message) {
    String[] parts = new String(message, UTF_8).split("\0", -1);
    if (parts.length != 3) {
      throw signIns.refused(socket.getInetAddress(), "The PLAIN message is malformed");
    }
    if (parts[1].equals(PasswordLogin.HOME_USER) && Tls.isWithinMachine(socket)) {
      return signIns.fromHome(parts[2], socket.getInetAddress());
    }
    SignedIn signedIn = withPassword(socket, parts[1], parts[2]);
    return parts[0].isEmpty() || parts[0].equals(parts[1])
        ? signedIn
        : signIns.actFor(signedIn, parts[0]);
  }

  SignedIn withPassword(Socket socket, String user, String secret) {
    if (lacksTls(socket)) {
      throw signIns.refused(socket.getInetAddress(), NEEDS_TLS);
    }
    if (!security.trustedNetwork && !Tls.isPrivate(socket)) {
      throw signIns.refused(
          socket.getInetAddress(),
          "This server takes a password or token from another machine only over TLS. Change the one that was just sent");
    }
    return signIns.withPassword(user, secret, socket.getInetAddress());
  }

  private Peer withKerberos(Socket socket, SaslChannel channel, String mechanism, byte[] opening)
      throws IOException {
    InetAddress address = socket.getInetAddress();
    boolean hasTicket = mechanism.equals("GSSAPI");
    if (lacksTls(socket)) {
      throw signIns.refused(address, NEEDS_TLS);
    }
    if (security.kerberos == null || !(hasTicket || mechanism.equals("DIGEST-MD5"))) {
      throw signIns.refused(
          address,
          "This server does not offer the client's SASL mechanism: sign in with " + ways());
    }
    KerberosService.Names names = new KerberosService.Names(signIns::delegationPassword);
    SaslServer server =
        hasTicket
            ? security.kerberos.forTickets(names)
            : security.kerberos.forDelegationTokens(names);
    byte[] last;
    try {
      last = channel.negotiate(server, opening);
    } catch (SaslException | ForagerException e) {
      String detail = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
      throw signIns.refused(address, e.getMessage() + detail);
    }
    SignedIn signedIn =
        hasTicket
            ? signIns.withTicket(names.proved, names.wanted, address)
            : signIns.withDelegationToken(names.proved, address);
    return new Peer(this, channel.accept(server, last, maxMessageBytes), signedIn, null);
  }

  private boolean lacksTls(Socket socket) {
    return security.tls != null && !(socket instanceof SSLSocket);
  }

  private String ways() {
    return (security.kerberos == null ? "" : "Kerberos, a delegation token, ")
        + "a password or a token";
  }
}
