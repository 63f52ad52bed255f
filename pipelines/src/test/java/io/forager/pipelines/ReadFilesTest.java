package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertFails;
import static io.forager.pipelines.TestHome.land;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as people save them are read rightly, or not at all. */
class ReadFilesTest extends InSchemas {
  private static final String NAMES = "schema => 'first STRING, last STRING'";

  private List<String> read(Path path, String options) {
    return rows("read_files('" + path + "', " + options + ")");
  }

  @Test
  void quotedValuesMayHoldQuotesAndLineEnds(@TempDir Path folder) throws IOException {
    land(
        folder.resolve("a.csv"),
        "\uFEFFFirst,Last\r\n\"say \"\"hi\"\"\",\"two\nlines\"\r\n5\" nail,\"c:\\\"\r\n");
    assertThat(read(folder, NAMES)).containsExactly("5\" nail c:\\", "say \"hi\" two\nlines");
  }

  @Test
  void aHeaderMayRenameColumnsButNotMoveThem(@TempDir Path folder) throws IOException {
    land(folder.resolve("a.csv"), "given,family\nAda,Lovelace\n");
    assertThat(read(folder, NAMES)).containsExactly("Ada Lovelace");

    land(folder.resolve("b.csv"), "\uFEFFlast,given\nTuring,Alan\n");
    assertFails(() -> read(folder, NAMES), ErrorCode.FILE_CORRUPT, "b.csv", "last");
    assertThat(read(folder, NAMES + ", enforceSchema => true")).contains("Turing Alan");
  }

  @Test
  void anOptionActsOrIsRefused(@TempDir Path folder) throws IOException {
    land(folder.resolve("a.txt"), "notes\n");
    land(folder.resolve("deep/b.csv"), "n\n1\n");
    assertThat(read(folder, "pathGlobFilter => '*.csv', recursiveFileLookup => true"))
        .containsExactly("1");
    assertFails(() -> read(folder, "pathGlobFilter => '[a'"), ErrorCode.INVALID_ARGUMENT, "[a");
    assertFails(
        () -> read(folder, "format => 'csv', modifiedAfter => '2027-01-01', " + NAMES),
        ErrorCode.UNSUPPORTED,
        "modifiedAfter");
    assertFails(
        () -> read(folder, "format => 'csv', quote => '|'"),
        ErrorCode.UNSUPPORTED,
        "with a schema");
  }
}
