package io.forager.metastore.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.files.PendingMoves.Move;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderMovesTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void undoesASwapFromWhereverACrashLeftIt(int done, @TempDir Path root) throws IOException {
    Files.writeString(Files.createDirectory(root.resolve("a")).resolve("file"), "a");
    Files.writeString(Files.createDirectory(root.resolve("b")).resolve("file"), "b");
    String folder = Location.of(root) + "/";
    List<Move> swap =
        List.of(
            new Move(folder + "a", folder + "spare"),
            new Move(folder + "b", folder + "a"),
            new Move(folder + "spare", folder + "b"));
    try (WarehouseFiles files =
        new WarehouseFiles(root.resolve("home"), null, new Settings(Map.of()))) {
      new FolderMoves(swap.subList(0, done), folder + "marks").perform(files);
      if (done < swap.size()) {
        Files.createDirectories(root.resolve("marks/" + done));
      }
      FolderMoves all = new FolderMoves(swap, folder + "marks");
      all.undo(files);
      all.undo(files);
    }
    assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "b");
    assertThat(root.resolve("a/file")).hasContent("a");
    assertThat(root.resolve("b/file")).hasContent("b");
  }
}
