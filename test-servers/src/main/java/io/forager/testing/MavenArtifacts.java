package io.forager.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fetches another program's jars with Maven, so that they never meet this project's class path. */
final class MavenArtifacts {
  private MavenArtifacts() {}

  /**
   * The class path of these dependencies, each {@code GROUP:ARTIFACT:VERSION[:TYPE:CLASSIFIER]} and
   * then the {@code GROUP:ARTIFACT} of any exclusions, apart by spaces.
   */
  static String classPath(Path scratch, List<String> dependencies) throws IOException {
    StringBuilder pom =
        new StringBuilder(
            "<project><modelVersion>4.0.0</modelVersion>"
                + elements("io.forager:fetched:1")
                + "<dependencies>");
    for (String dependency : dependencies) {
      String[] words = dependency.split(" ", -1);
      pom.append("<dependency>").append(elements(words[0])).append("<exclusions>");
      Stream.of(words)
          .skip(1)
          .forEach(
              excluded ->
                  pom.append("<exclusion>").append(elements(excluded)).append("</exclusion>"));
      pom.append("</exclusions></dependency>");
    }
    Files.writeString(scratch.resolve("pom.xml"), pom.append("</dependencies></project>"));
    Path result = scratch.resolve("classpath");
    Programs.run(
        scratch.resolve("maven.log"),
        List.of(
            "mvn",
            "--batch-mode",
            "--quiet",
            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
            "-Dmdep.outputFile=" + result));
    return Files.readString(result);
  }

  private static String elements(String coordinates) {
    List<String> names = List.of("groupId", "artifactId", "version", "type", "classifier");
    String[] parts = coordinates.split(":", -1);
    return IntStream.range(0, parts.length)
        .mapToObj(i -> "<%1$s>%2$s</%1$s>".formatted(names.get(i), parts[i]))
        .collect(Collectors.joining());
  }
}
