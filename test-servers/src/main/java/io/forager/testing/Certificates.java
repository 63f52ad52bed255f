package io.forager.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Keys for test servers, made by the JDK's keytool. */
public final class Certificates {
  public static final String PASSWORD = "test-keys";

  private Certificates() {}

  /** A key store for {@code host}, which its clients can also use as their trust store. */
  public static Path selfSigned(Path folder, String host) throws IOException {
    Path store = folder.resolve(host + ".p12");
    Programs.run(
        folder.resolve("keytool.log"),
        List.of(
            Path.of(Programs.java()).resolveSibling("keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=" + host,
            "-ext",
            "san=dns:" + host,
            "-keystore",
            store.toString(),
            "-storepass",
            PASSWORD));
    return store;
  }
}
