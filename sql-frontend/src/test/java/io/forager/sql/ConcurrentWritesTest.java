package io.forager.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.scan.Warehouse;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrentWritesTest {
  @Test
  void overwritesOfATableFromItselfAllTakeEffect(@TempDir Path home) {
    try (Warehouse warehouse = Warehouse.embedded(home)) {
      Session session = new Session(warehouse);
      session.execute("CREATE TABLE counter AS SELECT 0 AS n").close();
      Runnable count =
          () -> {
            for (int i = 0; i < 5; i++) {
              new Session(warehouse)
                  .execute("INSERT OVERWRITE TABLE counter SELECT n + 1 FROM counter")
                  .close();
            }
          };
      CompletableFuture.allOf(
              Stream.generate(
                      () -> CompletableFuture.runAsync(count, task -> new Thread(task).start()))
                  .limit(3)
                  .toArray(CompletableFuture[]::new))
          .join();
      try (Result result = session.execute("SELECT n FROM counter")) {
        assertThat(result.next().column(0).get(0)).isEqualTo(15);
      }
    }
  }
}
