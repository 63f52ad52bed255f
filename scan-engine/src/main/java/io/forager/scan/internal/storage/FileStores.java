package io.forager.scan.internal.storage;

import io.forager.catalog.internal.Settings;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes file stores. */
public final class FileStores {
  private FileStores() {}

  /** Whether opening and reading {@code path} takes no round trips. */
  public static boolean isLocal(String path) {
    return LocalVolume.holds(path);
  }

  /** A store that reads {@code file:} and bare paths itself, and loads Hadoop for any other. */
  public static FileStore create(Settings settings) {
    return new RoutingStore(settings);
  }

  /**
   * A path as the metastore must be told it: a local one absolute, and as the system would resolve
   * it.
   */
  public static String absolute(String path) {
    return isLocal(path) ? "file:" + LocalVolume.resolve(path) : path;
  }

  /**
   * The symbolic links at or below {@code root} through which some files are reached. Only the
   * local disk has any.
   */
  public static List<String> links(String root, Stream<FileEntry> files) {
    return isLocal(root)
        ? LocalVolume.links(
            root,
            files
                .flatMap(file -> Stream.of(file.path(), file.stagedPath()))
                .filter(Objects::nonNull)
                .toList())
        : List.of();
  }
}
