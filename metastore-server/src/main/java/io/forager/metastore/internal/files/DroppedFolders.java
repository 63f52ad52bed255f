package io.forager.metastore.internal.files;

import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.LocalFolderStore;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Holds deleted local folders in the home until they are gone, so that a drop need not wait. */
final class DroppedFolders implements AutoCloseable {
  private final FolderStore local = new LocalFolderStore();
  private final Path dropped;
  private final ExecutorService sweeper =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(task, "forager-folder-sweeper");
            thread.setDaemon(true);
            return thread;
          });

  DroppedFolders(Path dropped) {
    this.dropped = dropped;
    if (Files.isDirectory(dropped)) {
      sweeper.execute(this::sweep);
    }
  }

  void delete(Location location) throws IOException {
    Path path = location.toLocalPath();
    if (path.toFile().delete() || !Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try {
      Files.createDirectories(dropped);
      Files.move(
          path, dropped.resolve(UUID.randomUUID().toString()), StandardCopyOption.ATOMIC_MOVE);
      sweeper.execute(this::sweep);
    } catch (IOException onAnotherDevice) {
      local.delete(location, true);
    }
  }

  private void sweep() {
    try {
      for (FolderStore.Entry folder : local.children(Location.of(dropped))) {
        local.delete(folder.location(), true);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(DroppedFolders.class)
          .warn("Cannot delete the dropped folders in {}", dropped, e);
    }
  }

  @Override
  public void close() {
    sweeper.shutdown();
    try {
      sweeper.awaitTermination(1, TimeUnit.HOURS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
