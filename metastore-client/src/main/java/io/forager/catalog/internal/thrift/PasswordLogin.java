package io.forager.catalog.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Signs in with a password or an access token, which SASL's PLAIN sends as it is. */
public final class PasswordLogin implements SaslLogin {
  public static final String USER = "forager.user";
  public static final String PASSWORD = "forager.password";
  public static final String TOKEN = "forager.token";

  /** PLAIN needs a name, although a token says whose it is. */
  public static final String TOKEN_USER = "token";

  /** With this name, the password is a {@link HomeSignIn}. */
  public static final String HOME_USER = HomeSignIn.SETTING;

  private final String user;
  private final String secret;
  private final boolean trustedNetwork;

  private PasswordLogin(String user, String secret, Settings settings) {
    this.user = user;
    this.secret = secret;
    this.trustedNetwork = Tls.isNetworkTrusted(settings);
  }

  /** Null unless Forager's settings give a secret, or Hive's choose its PLAIN mode. */
  static @Nullable PasswordLogin of(Settings settings) {
    // Unlike other settings, a password keeps the spaces around it.
    String given = settings.overrides().getOrDefault(PASSWORD, "");
    Optional<String> secret = given.isEmpty() ? settings.get(TOKEN, PASSWORD) : Optional.of(given);
    if (secret.isPresent()) {
      return new PasswordLogin(settings.get(USER).orElse(TOKEN_USER), secret.get(), settings);
    }
    if (settings.metastore("client.auth.mode").filter("PLAIN"::equalsIgnoreCase).isEmpty()) {
      return null;
    }
    String user =
        settings
            .metastore("client.plain.username")
            .orElseThrow(() -> missing("metastore.client.plain.username"));
    return new PasswordLogin(
        user,
        settings.secret(user).orElseThrow(() -> missing("a credential with the alias " + user)),
        settings);
  }

  static PasswordLogin fromHome(String signIn, Settings settings) {
    return new PasswordLogin(HOME_USER, signIn, settings);
  }

  private static ForagerException missing(String what) {
    return new ForagerException(
        ErrorCode.INVALID_ARGUMENT, "metastore.client.auth.mode=PLAIN needs " + what);
  }

  @Override
  public SocketTransport signIn(Socket socket, URI address) throws IOException {
    if (!trustedNetwork && !Tls.isPrivate(socket)) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED,
          "Will not send a password or token to %s in the clear. Set metastore.use.SSL=true or, if the network is trusted, %s=true"
              .formatted(address, Tls.TRUSTED_NETWORK));
    }
    return new SaslChannel(socket, socket.getInputStream()).signIn(user, secret);
  }
}
