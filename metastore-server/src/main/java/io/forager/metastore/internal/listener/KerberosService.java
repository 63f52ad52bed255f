package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Identity;
import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.AuthorizeCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.apache.hadoop.security.SaslRpcServer;

/** A listener's Kerberos login, and the two SASL mechanisms that come with it. */
final class KerberosService {
  private static final Map<String, String> QUALITIES =
      Map.of("authentication", "auth", "integrity", "auth-int", "privacy", "auth-conf");

  private final Identity identity;
  private final String service;
  private final String host;
  private final Map<String, String> properties;

  /** Whom a client has proved to be, and whom it asks to act for. */
  static final class Names implements CallbackHandler {
    private final UnaryOperator<String> passwords;
    String proved = "";
    String wanted = "";

    Names(UnaryOperator<String> passwords) {
      this.passwords = passwords;
    }

    @Override
    public void handle(Callback[] callbacks) {
      String name = "";
      for (Callback callback : callbacks) {
        if (callback instanceof NameCallback asked) {
          name = asked.getDefaultName();
        } else if (callback instanceof PasswordCallback asked) {
          asked.setPassword(passwords.apply(name).toCharArray());
        } else if (callback instanceof AuthorizeCallback asked) {
          // Whether the one may act for the other is decided before the client is let in.
          proved = asked.getAuthenticationID();
          wanted = asked.getAuthorizationID();
          asked.setAuthorized(true);
        }
      }
    }
  }

  /** {@code protection} lists qualities of protection, by Hadoop's names or by SASL's. */
  KerberosService(Settings settings, String principal, String keytab, String protection) {
    String[] parts = principal.split("[/@]", -1);
    if (parts.length < 2 || !principal.contains("/")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "The server's Kerberos principal is "
              + principal
              + ", which is not of the form hive/_HOST@EXAMPLE.COM");
    }
    properties = Map.of(Sasl.QOP, qualities(protection), Sasl.SERVER_AUTH, "true");
    identity = Identity.fromKeytab(settings, principal, keytab);
    service = parts[0];
    host = identity.name().split("[/@]", -1)[1];
  }

  private static String qualities(String protection) {
    StringJoiner all = new StringJoiner(",");
    for (String name : protection.toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1)) {
      String quality = QUALITIES.getOrDefault(name, name);
      if (!QUALITIES.containsValue(quality)) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT,
            "'" + name + "' is no quality of protection; use authentication, integrity or privacy");
      }
      all.add(quality);
    }
    return all.toString();
  }

  SaslServer forTickets(Names names) throws IOException {
    return identity.run(
        "its own keytab", () -> Sasl.createSaslServer("GSSAPI", service, host, properties, names));
  }

  SaslServer forDelegationTokens(Names names) throws SaslException {
    return Sasl.createSaslServer(
        "DIGEST-MD5", null, SaslRpcServer.SASL_DEFAULT_REALM, properties, names);
  }
}
