package io.forager.catalog.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** TLS from Hive's settings: the client's side, and what it shares with the server's. */
public final class Tls {
  /** If true, anonymous calls and passwords may cross the network unprotected. */
  public static final String TRUSTED_NETWORK = "forager.network.trusted";

  private final SSLSocketFactory sockets;

  private Tls(SSLSocketFactory sockets) {
    this.sockets = sockets;
  }

  public static boolean isOn(Settings settings) {
    return settings.metastoreFlag("use.SSL", false);
  }

  public static boolean isNetworkTrusted(Settings settings) {
    return settings.get(TRUSTED_NETWORK).map(Boolean::parseBoolean).orElse(false);
  }

  /** Whether no other machine can read what the socket carries. */
  public static boolean isPrivate(Socket socket) {
    return socket instanceof SSLSocket || isWithinMachine(socket);
  }

  public static boolean isWithinMachine(Socket socket) {
    InetAddress peer = socket.getInetAddress();
    return peer.isLoopbackAddress() || peer.equals(socket.getLocalAddress());
  }

  /** Null unless the settings turn TLS on. With no trust store, the JVM's authorities count. */
  static @Nullable Tls forClient(Settings settings) {
    if (!isOn(settings)) {
      return null;
    }
    String path = settings.metastore("truststore.path").orElse(null);
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(
          path == null
              ? null
              : load(
                  path,
                  settings.metastore("truststore.type"),
                  settings.secret(
                      "metastore.truststore.password", "hive.metastore.truststore.password")));
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return new Tls(context.getSocketFactory());
    } catch (IOException | GeneralSecurityException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Cannot read the trust store " + path + ": " + e, e);
    }
  }

  /** Java's default type reads both PKCS12 and JKS. */
  public static KeyStore load(String path, Optional<String> type, Optional<String> password)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(type.orElse(KeyStore.getDefaultType()));
    try (InputStream in = Files.newInputStream(Path.of(path))) {
      store.load(in, password.map(String::toCharArray).orElse(null));
    }
    return store;
  }

  /** Shakes hands, and checks that the certificate is for the host in {@code address}. */
  Socket secure(Socket socket, URI address) throws IOException {
    SSLSocket secured =
        (SSLSocket) sockets.createSocket(socket, address.getHost(), address.getPort(), true);
    SSLParameters parameters = secured.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secured.setSSLParameters(parameters);
    try {
      secured.startHandshake();
    } catch (IOException e) {
      throw new IOException("TLS failed: " + e.getMessage(), e);
    }
    return secured;
  }
}
