package io.forager.catalog.internal.files;

import java.util.List;

/** How many data files lie in and below a folder, and their bytes. */
public record FolderSize(long files, long bytes) {
  public static final FolderSize EMPTY = new FolderSize(0, 0);

  public static FolderSize of(List<FolderStore.Entry> files) {
    return new FolderSize(files.size(), files.stream().mapToLong(FolderStore.Entry::length).sum());
  }
}
