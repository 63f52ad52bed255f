package io.forager.compat.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.compat.Forager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeWritesTest {
  /** The rows come in turn for all partitions, and are more than the heap holds. */
  @Test
  void fiveThousandPartitionsGetOneFileEachInASmallHeap(@TempDir Path home) throws Exception {
    String script =
        """
        CREATE TABLE spread PARTITIONED BY (part) AS
        SELECT id, concat(id, repeat('.', 250)) AS note, id % 5000 AS part FROM range(1500000);
        SELECT count(*), count(DISTINCT part), count_if(part = id % 5000 AND rtrim('.', note) = string(id))
        FROM spread""";
    String counts =
        Forager.run(
            Map.of("FORAGER_JAVA_OPTS", "-Xmx256m"),
            "sql",
            "--home=" + home,
            "--threads=2",
            "--format=csv",
            "-e",
            script);
    assertThat(counts.lines()).last().isEqualTo("1500000,5000,1500000");
    try (Stream<Path> paths = Files.walk(home.resolve("warehouse/spread"))) {
      assertThat(paths.filter(Files::isRegularFile).count()).isEqualTo(5000);
    }
  }
}
