package io.forager.sql.internal.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Finds the connector's jar, which a checkout builds when it is first wanted. */
public final class ConnectorJar {
  public static final String SETTING = "forager.spark.jar";

  private ConnectorJar() {}

  public static Path find(Map<String, String> settings) throws IOException {
    String named = settings.get(SETTING);
    if (named != null) {
      return Path.of(named).toRealPath();
    }
    // This class is in INSTALLATION/lib/JAR or CHECKOUT/app/target/lib/JAR.
    URL jar = ConnectorJar.class.getProtectionDomain().getCodeSource().getLocation();
    if (!jar.getProtocol().equals("file")) {
      throw unnamed();
    }
    Path shipped = Path.of(URI.create(jar.toString()).resolve("../spark/forager-spark.jar"));
    if (Files.isRegularFile(shipped)) {
      return shipped;
    }
    Path build = Path.of(URI.create(jar.toString()).resolve("../../../spark-connector/build"));
    if (!jar.getPath().matches(".*/app/target/lib/[^/]+") || !Files.isExecutable(build)) {
      throw unnamed();
    }
    Process process =
        new ProcessBuilder(build.toString()).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String built = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("The Spark connector could not be built");
    }
    return Path.of(built);
  }

  private static ForagerException unnamed() {
    return new ForagerException(
        ErrorCode.INVALID_ARGUMENT, "Set " + SETTING + " to the Spark connector's jar");
  }
}
