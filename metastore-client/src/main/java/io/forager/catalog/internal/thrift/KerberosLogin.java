package io.forager.catalog.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Identity;
import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import javax.security.sasl.Sasl;
import org.apache.hadoop.security.SecurityUtil;

/** Authenticates a client to a metastore with Kerberos, and the metastore to it. */
record KerberosLogin(Identity identity, String serverPrincipal, Map<String, String> properties)
    implements SaslLogin {
  static KerberosLogin of(Settings settings) {
    String principal =
        settings
            .metastore("client.kerberos.principal")
            .or(() -> settings.metastore("kerberos.principal"))
            .filter(name -> name.matches("[^/@]+/[^/@]+@[^/@]+"))
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.INVALID_ARGUMENT,
                        "With SASL, hive.metastore.kerberos.principal must name the metastore,"
                            + " as in hive/_HOST@EXAMPLE.COM"));
    return new KerberosLogin(
        Identity.kerberos(settings), principal, SaslLogin.properties(settings));
  }

  @Override
  public SocketTransport signIn(Socket socket, URI address) throws IOException {
    String principal = SecurityUtil.getServerPrincipal(serverPrincipal, address.getHost());
    String[] parts = principal.split("[/@]", -1);
    return identity.run(
        "the metastore " + principal + " at " + address,
        () ->
            new SaslChannel(socket, socket.getInputStream())
                .signIn(
                    Sasl.createSaslClient(
                        new String[] {"GSSAPI"}, null, parts[0], parts[1], properties, null)));
  }
}
