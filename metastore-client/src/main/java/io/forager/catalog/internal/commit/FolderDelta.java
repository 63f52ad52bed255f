package io.forager.catalog.internal.commit;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.Location;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a write does to one partition or, without {@code values}, to the table's own folder.
 *
 * @param replaces whether the added files are all that the folder holds afterwards
 * @param removed paths below the folder
 * @param before what the folder holds until the commit
 */
public record FolderDelta(
    List<String> values,
    boolean replaces,
    List<NewFile> added,
    List<String> removed,
    FolderSize before) {
  /** Refuses names that would reach outside the folder, or that another write could use too. */
  public void check(String writeId) {
    for (NewFile file : added) {
      require(file.name(), isPlain(file.name()) && file.name().contains(writeId));
      require(file.stagedName(), isPlain(file.stagedName()));
    }
    for (String path : removed) {
      require(path, replaces && Stream.of(path.split("/", -1)).allMatch(FolderDelta::isPlain));
    }
  }

  private static boolean isPlain(String name) {
    return !name.isEmpty() && !Location.isHidden(name) && !name.contains("/");
  }

  private static void require(String name, boolean valid) {
    if (!valid) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "A write cannot add or remove a file named '" + name + "'");
    }
  }
}
