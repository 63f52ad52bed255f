package io.forager.scan.internal.storage;

import io.forager.catalog.internal.commit.WriteFolders;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Opens a file that a commit may be moving: from staging into place, or from there to retention.
 */
final class MovedFiles {
  private static final int MAX_LEVELS = 20;
  private static final int MAX_OVERWRITES = 100;

  private MovedFiles() {}

  static OpenFile open(Volume volume, FileEntry file) throws IOException {
    // A file only ever moves forward through these places, so one look at each is enough.
    if (file.stagedPath() != null) {
      Optional<OpenFile> staged = openAt(volume, file, file.stagedPath());
      if (staged.isPresent()) {
        return staged.get();
      }
    }
    try {
      return volume.open(file, file.path());
    } catch (FileNotFoundException missing) {
      return openReplaced(volume, file).orElseThrow(() -> missing);
    }
  }

  private static Optional<OpenFile> openReplaced(Volume volume, FileEntry file) throws IOException {
    String path = file.path();
    int end = path.lastIndexOf('/');
    for (int level = 0;
        level < MAX_LEVELS && end > 0 && path.charAt(end - 1) != '/' && path.charAt(end - 1) != ':';
        level++) {
      String retained = path.substring(0, end + 1) + WriteFolders.REPLACED;
      if (volume.exists(retained)) {
        for (String write : latest(volume, retained)) {
          String candidate = write + path.substring(end) + WriteFolders.REPLACED_SUFFIX;
          if (volume.exists(candidate) && isSame(volume.item(candidate).entry(), file)) {
            return openAt(volume, file, candidate);
          }
        }
      }
      end = path.lastIndexOf('/', end - 1);
    }
    return Optional.empty();
  }

  private static List<String> latest(Volume volume, String retained) throws IOException {
    return volume.children(retained).stream()
        .map(item -> item.entry().path())
        .sorted(Comparator.reverseOrder())
        .limit(MAX_OVERWRITES)
        .toList();
  }

  /** Other engines use a name again and again. A file known from a commit has a name of its own. */
  private static boolean isSame(FileEntry found, FileEntry wanted) {
    return found.length() == wanted.length()
        && (wanted.stagedPath() != null || found.modified() == wanted.modified());
  }

  private static Optional<OpenFile> openAt(Volume volume, FileEntry file, String path)
      throws IOException {
    try {
      return Optional.of(volume.open(file, path));
    } catch (FileNotFoundException movedOn) {
      return Optional.empty();
    }
  }
}
