package io.forager.app;

import io.forager.sql.internal.spark.ConnectorJar;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints the jars that the command's own jar lists, less those that only the command needs. */
@Command(
    name = "classpath",
    description =
        "Prints the class path for the Java API and the JDBC driver, or Spark's connector.")
final class ClasspathCommand implements Callable<Integer> {
  private static final Pattern COMMAND_ONLY =
      Pattern.compile("lib/(forager-hive-service-thrift|picocli|jline|slf4j-jdk14)-.*");

  private enum AddOn {
    SPARK
  }

  private final Context context;

  @Parameters(
      arity = "0..1",
      paramLabel = "spark",
      description = "Prints the Spark connector's jar instead, after building it if need be.")
  private @Nullable AddOn addOn;

  ClasspathCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    if (addOn == AddOn.SPARK) {
      context.text().println(ConnectorJar.find(Map.of()));
      return 0;
    }
    Path command = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    try (JarFile jar = new JarFile(command.toFile())) {
      String jars = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      context
          .text()
          .println(
              Arrays.stream(jars.split(" ", -1))
                  .filter(COMMAND_ONLY.asMatchPredicate().negate())
                  .map(library -> command.resolveSibling(library).toString())
                  .collect(Collectors.joining(File.pathSeparator)));
    }
    return 0;
  }
}
