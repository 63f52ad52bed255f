package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.Tls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** A listener's certificate, and the protocols and ciphers that it allows. */
public final class ServerTls {
  /** The first byte that a TLS client sends. */
  static final int HANDSHAKE = 0x16;

  private final SSLContext context;
  private final SSLParameters parameters;

  /** Each prefix, such as {@code hive.server2.}, begins one spelling of Hive's settings. */
  ServerTls(Settings settings, String... prefixes) {
    Function<String, String[]> names =
        name -> Stream.of(prefixes).map(prefix -> prefix + name).toArray(String[]::new);
    String path =
        settings
            .get(names.apply("keystore.path"))
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.INVALID_ARGUMENT, "TLS needs " + prefixes[0] + "keystore.path"));
    Optional<String> password = settings.secret(names.apply("keystore.password"));
    try {
      KeyStore store = Tls.load(path, settings.get(names.apply("keystore.type")), password);
      requireKey(store);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password.orElse("").toCharArray());
      context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);

      SSLEngine model = context.createSSLEngine();
      model.setUseClientMode(false);
      parameters = model.getSSLParameters();
    } catch (IOException | GeneralSecurityException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Cannot use the key store " + path + ": " + e, e);
    }
    List<String> banned =
        list(settings.get("metastore.ssl.protocol.blacklist", "hive.ssl.protocol.blacklist"));
    parameters.setProtocols(
        narrow("protocol", parameters.getProtocols(), name -> !banned.contains(name)));
    List<String> ciphers = list(settings.get(names.apply("binary.include.ciphersuites")));
    parameters.setCipherSuites(
        narrow(
            "cipher suite",
            parameters.getCipherSuites(),
            name -> ciphers.isEmpty() || ciphers.contains(name)));
  }

  private static void requireKey(KeyStore store) throws KeyStoreException {
    for (String alias : Collections.list(store.aliases())) {
      if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
        return;
      }
    }
    throw new KeyStoreException("it holds no private key");
  }

  private static List<String> list(Optional<String> setting) {
    return List.of(
        setting.map(text -> text.toUpperCase(Locale.ROOT).split("[\\s,:]+")).orElse(new String[0]));
  }

  private static String[] narrow(String what, String[] available, Predicate<String> allowed) {
    String[] left =
        Stream.of(available)
            .filter(name -> allowed.test(name.toUpperCase(Locale.ROOT)))
            .toArray(String[]::new);
    if (left.length == 0) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "The settings leave TLS no " + what);
    }
    return left;
  }

  /** Shakes hands with a client whose first byte has been read. */
  Socket secure(Socket socket) throws IOException {
    SSLSocket secured =
        (SSLSocket)
            context
                .getSocketFactory()
                .createSocket(socket, new ByteArrayInputStream(new byte[] {HANDSHAKE}), true);
    secured.setSSLParameters(parameters);
    secured.startHandshake();
    return secured;
  }

  public SSLContext context() {
    return context;
  }

  public SSLParameters parameters() {
    return parameters;
  }
}
