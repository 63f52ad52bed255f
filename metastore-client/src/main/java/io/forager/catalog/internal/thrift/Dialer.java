package io.forager.catalog.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import javax.security.sasl.SaslException;
import org.jspecify.annotations.Nullable;

/** Opens transports to a metastore, secured and signed in as the settings say. */
record Dialer(WireFormat format, @Nullable Tls tls, @Nullable SaslLogin login) {
  static Dialer of(Settings settings) {
    String fromHome = settings.overrides().get(HomeSignIn.SETTING);
    // The home's commands never leave the machine, so the server lets them in without TLS.
    return fromHome != null
        ? new Dialer(WireFormat.of(settings), null, PasswordLogin.fromHome(fromHome, settings))
        : new Dialer(WireFormat.of(settings), Tls.forClient(settings), SaslLogin.of(settings));
  }

  boolean isAnonymous() {
    return login == null;
  }

  SocketTransport open(Socket connected, URI address) throws IOException {
    connected.setTcpNoDelay(true);
    Socket socket = tls == null ? connected : tls.secure(connected, address);
    if (login == null) {
      return new SocketTransport(socket, format.framed(), Integer.MAX_VALUE);
    }
    try {
      return login.signIn(socket, address);
    } catch (SaslException e) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED,
          "Cannot sign in to " + address + ": " + e.getMessage(),
          e);
    } catch (IOException e) {
      throw new IOException(
          "it does not answer SASL, so it takes no sign-in, or needs TLS: " + e.getMessage(), e);
    }
  }
}
