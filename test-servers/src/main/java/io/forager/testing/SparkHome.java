package io.forager.testing;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** A release of Spark, put together from Maven's jars, with the two scripts that start it. */
public record SparkHome(Path folder) {
  /** The oldest release that the connector supports, and the newest. */
  public enum Release {
    SPARK_3("3.5.10", "2.12"),
    SPARK_4("4.3.0", "2.13");

    private final String version;
    private final String scala;

    Release(String version, String scala) {
      this.version = version;
      this.scala = scala;
    }
  }

  /**
   * Spark's launcher prints the command to run, as words that each end in NUL, after one such line.
   */
  private static final String SPARK_CLASS =
      """
      #!/usr/bin/env bash
      export SPARK_HOME=$(cd "$(dirname "$0")/.." && pwd) SPARK_SCALA_VERSION=%s SPARK_LOCAL_IP=127.0.0.1
      mapfile -d '' words < <("%s" -cp "$SPARK_HOME/jars/*" org.apache.spark.launcher.Main "$@" | tail -n +2)
      exec "${words[@]}"
      """;

  private static final String SPARK_SUBMIT =
      """
      #!/usr/bin/env bash
      exec "$(dirname "$0")/spark-class" org.apache.spark.deploy.SparkSubmit "$@"
      """;

  public static SparkHome install(Release release, Path folder) throws IOException {
    Path jars = Files.createDirectories(folder.resolve("jars"));
    String artifact = "org.apache.spark:spark-sql_" + release.scala + ":" + release.version;
    for (String jar :
        MavenArtifacts.classPath(folder, List.of(artifact)).split(File.pathSeparator, -1)) {
      Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar));
    }
    Path bin = Files.createDirectory(folder.resolve("bin"));
    writeScript(bin.resolve("spark-class"), SPARK_CLASS.formatted(release.scala, Programs.java()));
    writeScript(bin.resolve("spark-submit"), SPARK_SUBMIT);
    return new SparkHome(folder);
  }

  private static void writeScript(Path file, String text) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
  }

  public String script(String name) {
    return folder.resolve("bin").resolve(name).toString();
  }

  /** The folder or jar that holds a class, for Spark's class paths. */
  public static String classPathOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }
}
