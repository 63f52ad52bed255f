package io.forager.catalog.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.security.SaslRpcServer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.jspecify.annotations.Nullable;

/** Signs in with a delegation token, as the tasks of a job do, which have no Kerberos ticket. */
public record DelegationLogin(Token<?> token, Map<String, String> properties) implements SaslLogin {
  public static final String KIND = "HIVE_DELEGATION_TOKEN";

  /** A token as the metastore gave it out. */
  static final String TOKEN = "forager.delegation.token";

  /** Null unless the settings give a token, or the signature of one that Hadoop's user holds. */
  static @Nullable DelegationLogin of(Settings settings) {
    return settings
        .get(TOKEN)
        .<Token<?>>map(DelegationLogin::decode)
        .or(() -> settings.metastore("token.signature").flatMap(DelegationLogin::held))
        .map(token -> new DelegationLogin(token, SaslLogin.properties(settings)))
        .orElse(null);
  }

  private static Optional<Token<?>> held(String signature) {
    try {
      return UserGroupInformation.getCurrentUser().getTokens().stream()
          .filter(token -> token.getKind().equals(new Text(KIND)))
          .filter(token -> token.getService().equals(new Text(signature)))
          .<Token<?>>map(token -> token)
          .findFirst();
    } catch (IOException e) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED, "Cannot read the tokens of Hadoop's user: " + e, e);
    }
  }

  /** Reads Hadoop's text form. Its sizes are checked first, since Hadoop allocates them unseen. */
  public static Token<?> decode(String text) {
    try {
      DataInputStream fields =
          new DataInputStream(
              new ByteArrayInputStream(Base64.getUrlDecoder().decode(text.strip())));
      return new Token<>(
          field(fields), field(fields), new Text(field(fields)), new Text(field(fields)));
    } catch (IOException | IllegalArgumentException e) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "That is not a delegation token", e);
    }
  }

  private static byte[] field(DataInputStream fields) throws IOException {
    return SaslFrames.readFully(fields, WritableUtils.readVInt(fields));
  }

  @Override
  public SocketTransport signIn(Socket socket, URI address) throws IOException {
    Base64.Encoder base64 = Base64.getEncoder();
    return new SaslChannel(socket, socket.getInputStream())
        .signIn(
            Sasl.createSaslClient(
                new String[] {"DIGEST-MD5"},
                null,
                null,
                SaslRpcServer.SASL_DEFAULT_REALM,
                properties,
                answering(
                    base64.encodeToString(token.getIdentifier()),
                    base64.encodeToString(token.getPassword()))));
  }

  @Override
  public String toString() {
    return "a delegation token";
  }

  private static CallbackHandler answering(String name, String password) {
    return callbacks -> {
      for (Callback callback : callbacks) {
        if (callback instanceof NameCallback asked) {
          asked.setName(name);
        } else if (callback instanceof PasswordCallback asked) {
          asked.setPassword(password.toCharArray());
        } else if (callback instanceof RealmCallback asked) {
          asked.setText(asked.getDefaultText());
        }
      }
    };
  }
}
