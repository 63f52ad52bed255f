package io.forager.sql.internal.spark;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Identity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Sorts a warehouse's settings into those that Spark gets, and by which way. */
public record SparkSettings(Map<String, String> all) {
  /** Where Spark is installed. By default, {@code SPARK_HOME}. */
  public static final String HOME = "forager.spark.home";

  /** The names of settings whose values are not to be shown. */
  public static final Pattern SECRET =
      Pattern.compile("(?i).*(secret|password|token|key\\b|credential).*");

  private static final Pattern FOR_FILES =
      Pattern.compile("(fs|dfs|ipc|hadoop|forager\\.scan|forager\\.write)\\..*");

  private static final Pattern TUNING =
      Pattern.compile(
          "spark\\.sql\\.(shuffle\\.partitions|autoBroadcastJoinThreshold|broadcastTimeout|files\\.maxPartitionBytes|adaptive\\.(enabled|advisoryPartitionSizeInBytes))");

  /** Whether a session's own setting reaches Spark. Some of Spark's name classes to load. */
  boolean maySet(String key) {
    return isConfined() ? TUNING.matcher(key).matches() : key.startsWith("spark.sql.");
  }

  boolean isConfined() {
    return all.containsKey(SparkDriver.CONFINED);
  }

  Path home() {
    String home = all.getOrDefault(HOME, System.getenv("SPARK_HOME"));
    if (home == null || home.isBlank()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Spark is not part of Forager: set SPARK_HOME to where Spark 3.5 or 4 is installed");
    }
    return Path.of(home).toAbsolutePath();
  }

  Path submitScript() {
    Path script = home().resolve("bin/spark-submit");
    if (!Files.isExecutable(script)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "SPARK_HOME is " + home() + ", which has no bin/spark-submit");
    }
    return script;
  }

  /** Those for the command line, which other users of the machine can see. */
  Map<String, String> forLaunch() {
    Map<String, String> launch = forSpark();
    launch
        .keySet()
        .removeIf(key -> key.startsWith("spark.hadoop.") || SECRET.matcher(key).matches());
    return launch;
  }

  /** Spark's own, the file systems', and the keytab from which Spark makes delegation tokens. */
  Map<String, String> forSpark() {
    Map<String, String> chosen = new TreeMap<>();
    all.forEach(
        (key, value) -> {
          if (key.startsWith("spark.")) {
            chosen.put(key, value);
          } else if (FOR_FILES.matcher(key).matches()) {
            chosen.put("spark.hadoop." + key, value);
          } else if (all.containsKey(Identity.KEYTAB)
              && (key.equals(Identity.KEYTAB) || key.equals(Identity.PRINCIPAL))) {
            chosen.put(key.replace("forager.", "spark."), value);
          }
        });
    return chosen;
  }
}
