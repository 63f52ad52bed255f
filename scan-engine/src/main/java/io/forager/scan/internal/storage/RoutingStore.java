package io.forager.scan.internal.storage;

import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends each path to the local disk or to Hadoop. */
final class RoutingStore implements FileStore {
  private final Settings settings;
  private final LocalVolume local = new LocalVolume();
  private @Nullable HadoopVolume hadoop;

  RoutingStore(Settings settings) {
    this.settings = settings;
  }

  @Override
  public List<FileEntry> list(String location) throws IOException {
    return Listing.files(volume(location), location);
  }

  @Override
  public List<String> expand(String glob) throws IOException {
    return Listing.matches(volume(glob), glob);
  }

  @Override
  public List<String> folders(String location, int depth) throws IOException {
    return Listing.folders(volume(location), location, depth);
  }

  @Override
  public boolean exists(String path) throws IOException {
    return volume(path).exists(path);
  }

  @Override
  public OpenFile open(FileEntry file) throws IOException {
    return MovedFiles.open(volume(file.path()), file);
  }

  @Override
  public List<String> hosts(FileEntry file, long position) throws IOException {
    return volume(file.path()) instanceof HadoopVolume remote
        ? remote.hosts(file.path(), position)
        : List.of();
  }

  @Override
  public synchronized void close() {
    if (hadoop != null) {
      hadoop.close();
    }
  }

  private Volume volume(String path) throws IOException {
    return LocalVolume.holds(path) ? local : hadoop();
  }

  private synchronized Volume hadoop() throws IOException {
    if (hadoop == null) {
      hadoop = new HadoopVolume(settings);
    }
    return hadoop;
  }
}
