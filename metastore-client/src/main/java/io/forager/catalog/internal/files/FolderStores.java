package io.forager.catalog.internal.files;

import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The local disk, and Hadoop's file systems once one is needed. */
public class FolderStores implements AutoCloseable {
  private final Settings settings;
  private final FolderStore local = new LocalFolderStore();
  private @Nullable HadoopFolderStore hadoop;

  public FolderStores(Settings settings) {
    this.settings = settings;
  }

  public FolderStore of(Location location) throws IOException {
    return location.isLocal() ? local : hadoop();
  }

  /** Makes files, and the names in folders, survive a loss of power. */
  public void sync(List<Location> locations) throws IOException {
    FileCalls.forEach(locations, location -> of(location).sync(location));
  }

  /** Copies a file, within a file system or between two. A local copy may share its bytes. */
  public void copy(Location from, Location to) throws IOException {
    if (!from.isOnFileSystemOf(to) || !of(from).link(from, to)) {
      copyBytes(from, to);
    }
  }

  /** A copy that does not change when its source does. */
  public void copyBytes(Location from, Location to) throws IOException {
    try (InputStream in = of(from).open(from);
        OutputStream out = of(to).create(to)) {
      in.transferTo(out);
    }
  }

  /**
   * The first line of what went wrong; the message of NIO's commonest exceptions is a bare path.
   */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist";
    }
    if (failure instanceof NotDirectoryException file) {
      return file.getFile() + " is not a folder";
    }
    return failure instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  private synchronized FolderStore hadoop() throws IOException {
    if (hadoop == null) {
      hadoop = new HadoopFolderStore(settings);
    }
    return hadoop;
  }

  @Override
  public synchronized void close() {
    if (hadoop != null) {
      hadoop.close();
    }
  }
}
