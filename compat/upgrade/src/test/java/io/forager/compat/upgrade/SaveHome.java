package io.forager.compat.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adds the dump of the current schema. It runs only when named; see docs/contributing.md. */
class SaveHome {
  /** Their rows last seconds, or at most days. */
  private static final Set<String> FLEETING =
      Set.of("forager_moves", "forager_locks", "forager_delegation_tokens");

  @Test
  void withEveryKindOfObject(@TempDir Path folder) throws Exception {
    try (Installation installation = new Installation(folder)) {
      installation.run(Dump.ALL.resolveSibling("fill.sh"));
      Path saved;
      try (Connection database = Dump.open(installation)) {
        for (String table : Dump.tables(database)) {
          if (!FLEETING.contains(table)) {
            assertThat(Dump.column(database, "SELECT 1 FROM " + table)).as(table).isNotEmpty();
          }
        }
        saved = Files.createDirectory(Dump.ALL.resolve("schema-" + Dump.version(database)));
      }
      new Dump(saved).save(installation);
      Path questions = Files.copy(Dump.ALL.resolveSibling("ask.sh"), saved.resolve("ask.sh"));
      Files.writeString(saved.resolve("answers.txt"), installation.run(questions));
    }
  }
}
