package io.forager.metastore.internal.files;

import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Folders that one drop has set aside. Each is in the first of the {@code roots} that took it.
 *
 * @param name which no other drop has
 * @param folders where they were
 */
public record KeptFolders(String name, List<String> roots, List<String> folders) {
  /** The hidden folder that holds them, open to the metastore alone. */
  public static final String ROOT = ".forager-retained";

  /** Where a folder may be. */
  public List<Location> places(int index) {
    return roots.stream().map(root -> Location.parse(root).child(name + "-" + index)).toList();
  }

  public List<Location> allPlaces() {
    return IntStream.range(0, folders.size()).mapToObj(this::places).flatMap(List::stream).toList();
  }

  public Optional<Location> find(WarehouseFiles files, int index) {
    return places(index).stream().filter(files::exists).findFirst();
  }

  public void delete(WarehouseFiles files) throws IOException {
    for (Location place : allPlaces()) {
      files.delete(place, true);
    }
    for (String root : roots) {
      files.store(Location.parse(root)).deleteIfEmpty(Location.parse(root));
    }
  }
}
