package io.forager.compat.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UpgradeTest {
  static List<Path> dumps() throws IOException {
    try (Stream<Path> all = Files.list(Dump.ALL)) {
      return all.toList();
    }
  }

  @ParameterizedTest
  @MethodSource("dumps")
  void aSavedHomeAnswersAsItDidWhenItWasSaved(Path saved, @TempDir Path folder) throws Exception {
    try (Installation installation = new Installation(folder)) {
      new Dump(saved).load(installation);

      assertThat(installation.run(saved.resolve("ask.sh")))
          .isEqualTo(Files.readString(saved.resolve("answers.txt")));

      try (Connection database = Dump.open(installation)) {
        assertThat(Dump.ALL.resolve("schema-" + Dump.version(database)))
            .as("The dump of the current schema, which SaveHome makes")
            .exists();
      }
    }
  }
}
