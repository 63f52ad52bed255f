package io.forager.metastore.internal.thrift;

import io.forager.catalog.Catalog;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Securable;
import io.forager.catalog.secret.Connections;
import io.forager.catalog.secret.Secrets;
import java.util.Map;

/** Makes a scope, a connection and a foreign catalog of one name, and gives arguments for them. */
record SampleSecretCalls(String method, String name, String encryptionKey) {
  private static final Map<String, Connections.Value> OPTIONS =
      Map.of(
          "host",
          new Connections.Value("127.0.0.1", null),
          "user",
          new Connections.Value("reader", null));

  static boolean covers(String method) {
    return method.matches("(Secrets|Connections)\\..*");
  }

  static SampleSecretCalls prepare(String method, Catalog admin) {
    String name = "spare" + System.nanoTime();
    Secrets secrets = Secrets.of(admin);
    secrets.createScope(name, null);
    secrets.put(name, "key", new byte[] {1});
    Connections.of(admin).create(name, Connections.Type.MYSQL, OPTIONS, null);
    if (method.startsWith("Connections.catalog")) {
      Connections.of(admin).createCatalog(new Connections.ForeignCatalog(name, name, null), null);
    }
    return new SampleSecretCalls(method, name, secrets.addEncryptionKey());
  }

  Securable[] securables() {
    return new Securable[] {Securable.named(Securable.Kind.CONNECTION, name)};
  }

  Object[] arguments() {
    return switch (method) {
      case "Secrets.scopes", "Secrets.addEncryptionKey", "Connections.list" -> new Object[] {};
      case "Secrets.createScope" -> new Object[] {name + "b", null};
      case "Secrets.put" -> new Object[] {name, "key", new byte[] {2}};
      case "Secrets.delete", "Secrets.getBytes" -> new Object[] {name, "key"};
      case "Secrets.putAcl" -> new Object[] {name, SampleCalls.USER, Secrets.Level.READ};
      case "Secrets.deleteAcl", "Secrets.acl" -> new Object[] {name, Principal.ADMIN};
      case "Secrets.useEncryptionKey" -> new Object[] {encryptionKey};
      case "Connections.create" -> new Object[] {name + "b", Connections.Type.MYSQL, OPTIONS, null};
      case "Connections.alter" -> new Object[] {name, OPTIONS};
      case "Connections.createCatalog" ->
          new Object[] {new Connections.ForeignCatalog(name, name, null), null};
      default -> new Object[] {name};
    };
  }
}
