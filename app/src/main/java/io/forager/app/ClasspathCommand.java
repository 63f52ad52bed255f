package io.forager.app;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** Prints the jars that the command's own jar lists, less those that only the command needs. */
@Command(
    name = "classpath",
    description = "Prints the class path for the Java API and the JDBC driver, with embedded mode.")
final class ClasspathCommand implements Callable<Integer> {
  private static final Pattern COMMAND_ONLY =
      Pattern.compile("lib/(forager-hive-service-thrift|picocli|jline|slf4j-jdk14)-.*");

  private final Context context;

  ClasspathCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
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
