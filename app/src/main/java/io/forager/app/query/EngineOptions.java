package io.forager.app.query;

import io.forager.app.Context;
import io.forager.sql.Session;
import java.io.Closeable;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Which engine runs the queries. */
final class EngineOptions {
  private enum Kind {
    LOCAL,
    SPARK
  }

  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      description = "local, or spark for the Spark in SPARK_HOME. Default: local.")
  private Kind engine = Kind.LOCAL;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "With --engine spark, the cluster: spark://HOST:PORT, yarn, local[4], ...")
  private @Nullable String master;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  /** Holds until what it returns is closed. */
  Closeable applyTo(Session session, Map<String, String> settings, Context context) {
    if ((engine == Kind.SPARK) != (master != null)) {
      throw new ParameterException(
          Objects.requireNonNull(command).commandLine(), "--engine spark and --master go together");
    }
    return master == null
        ? () -> {}
        : session.useSpark(master, settings, context.errors()::println);
  }
}
