package io.forager.compat.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.compat.EmbeddedDriver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random calls must give Spark's type and value, or fail where Spark fails. */
class FunctionsTest {
  /** It has daylight saving time, and before 1883 an offset with seconds. */
  private static final String ZONE = "America/Los_Angeles";

  @Test
  void agreesWithSpark(@TempDir Path folder) throws Exception {
    List<Calls.Call> calls = Calls.draw(lines("calls.txt"), Long.getLong("seed", 1));
    List<String> ours = askForager(calls, folder.resolve("home"));
    SparkAnswers spark = new SparkAnswers(ZONE);
    List<String> sparks = calls.stream().flatMap(call -> spark.of(call).stream()).toList();
    List<Calls.Call> parts = calls.stream().flatMap(call -> call.parts().stream()).toList();
    assertThat(ours).hasSameSizeAs(parts).hasSameSizeAs(sparks);

    List<String> different =
        IntStream.range(0, parts.size())
            .filter(i -> !ours.get(i).equals(sparks.get(i)))
            .mapToObj(i -> parts.get(i) + " | " + sparks.get(i) + " | " + ours.get(i))
            .toList();
    Files.write(Path.of("different.txt"), different);
    long errors = sparks.stream().filter(SparkAnswers.ERROR::equals).count();
    System.out.printf(
        "%d results, of which %d are errors in Spark; %d differ%n",
        parts.size(), errors, different.size());
    Pattern deliberate = Pattern.compile(String.join("|", lines("differences.txt")));
    assertThat(different.stream().filter(line -> !deliberate.matcher(line).find())).isEmpty();
    assertThat(errors).as("calls that only show that both fail").isLessThan(parts.size() / 5);
  }

  private static List<String> askForager(List<Calls.Call> calls, Path home) throws Exception {
    try (EmbeddedDriver driver = new EmbeddedDriver(home);
        Connection connection = driver.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SET TIME ZONE '" + ZONE + "'");
      List<String> answers = new ArrayList<>();
      for (Calls.Call call : calls) {
        answers.addAll(new ForagerAnswers(connection).of(call));
      }
      return answers;
    }
  }

  private static List<String> lines(String resource) throws Exception {
    return Files.readAllLines(Path.of(FunctionsTest.class.getResource("/" + resource).toURI()))
        .stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }
}
