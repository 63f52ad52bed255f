package io.forager.catalog.internal.thrift;

import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import javax.security.sasl.Sasl;
import org.jspecify.annotations.Nullable;

/** A way for a client to show a metastore who it is. */
public interface SaslLogin {
  /** Shakes hands, and returns the transport for all that follows. */
  SocketTransport signIn(Socket socket, URI address) throws IOException;

  /** Null if the settings name no way, so that the client is anonymous. */
  static @Nullable SaslLogin of(Settings settings) {
    SaslLogin password = PasswordLogin.of(settings);
    if (password != null) {
      return password;
    }
    boolean sasl = settings.metastoreFlag("sasl.enabled", false);
    if (!sasl && settings.get(DelegationLogin.TOKEN).isEmpty()) {
      return null;
    }
    SaslLogin delegated = DelegationLogin.of(settings);
    return delegated != null ? delegated : KerberosLogin.of(settings);
  }

  /** What a client asks of SASL: at least the protection that Hadoop's setting names. */
  static Map<String, String> properties(Settings settings) {
    String wanted =
        settings.hadoop().get("hadoop.rpc.protection", "authentication").toLowerCase(Locale.ROOT);
    String protections =
        wanted.contains("authentication") || Tls.isOn(settings)
            ? "auth-conf,auth-int,auth"
            : wanted.contains("integrity") ? "auth-conf,auth-int" : "auth-conf";
    return Map.of(Sasl.QOP, protections, Sasl.SERVER_AUTH, "true");
  }
}
