package io.forager.compat.functions;

import org.apache.spark.sql.SparkSession;

/** One Spark for all of this module's tests. It stops with the JVM. */
final class LocalSpark {
  private LocalSpark() {}

  /** A session with settings and views of its own. */
  static SparkSession newSession() {
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.log.level", "OFF")
        .config("spark.sql.shuffle.partitions", 1)
        .getOrCreate()
        .newSession();
  }
}
