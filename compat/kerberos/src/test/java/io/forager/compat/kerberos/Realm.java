package io.forager.compat.kerberos;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** The realm EXAMPLE.COM, with the service {@code hive/localhost}. A JVM can use only one. */
final class Realm implements AutoCloseable {
  private final File folder;
  private final SimpleKdcServer kdc = new SimpleKdcServer();

  /** Each user gets a keytab and a ticket cache. */
  Realm(File folder, String... users) throws KrbException, IOException {
    this.folder = folder;
    kdc.setWorkDir(folder);
    kdc.setKdcHost("127.0.0.1");
    kdc.setKdcTcpPort(freePort());
    kdc.setAllowUdp(false);
    kdc.init();
    kdc.start();
    kdc.createAndExportPrincipals(new File(keytab("hive")), "hive/localhost", "HTTP/localhost");
    KrbClient client = kdc.getKrbClient();
    for (String user : users) {
      File keytab = new File(keytab(user));
      kdc.createPrincipal(user);
      kdc.exportPrincipal(user, keytab);
      client.storeTicket(
          client.requestTgt(user + "@EXAMPLE.COM", keytab), new File(folder, user + ".cache"));
    }
  }

  String keytab(String name) {
    return new File(folder, name + ".keytab").getPath();
  }

  /** For a command that finds the user's ticket, and its site files in {@code settings}. */
  Map<String, String> environment(String user, File settings) {
    return Map.of(
        "HADOOP_CONF_DIR", settings.getPath(),
        "KRB5CCNAME", "FILE:" + new File(folder, user + ".cache"),
        "FORAGER_JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -Djava.security.krb5.conf=" + new File(folder, "krb5.conf"));
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  @Override
  public void close() throws KrbException {
    kdc.stop();
  }
}
