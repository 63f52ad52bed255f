package io.forager.metastore.internal.files;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The file systems that tables lie on, and which locations are allowed. */
public final class WarehouseFiles implements AutoCloseable {
  private static final int MAX_LOCATION_LENGTH = 4000;

  private final Settings settings;
  private final Location home;
  private final Location homeWarehouse;
  private final Location root;
  private final Location canonicalRoot;
  private final FolderStores stores;
  private final DroppedFolders dropped;

  /** Without a {@code root}, the warehouse is in the home. */
  public WarehouseFiles(Path home, @Nullable String root, Settings settings) {
    this.settings = settings;
    this.home = canonical(Location.of(home));
    this.homeWarehouse = this.home.child("warehouse");
    this.root = root == null ? Location.of(home).child("warehouse") : qualify(root);
    this.canonicalRoot = canonical(this.root);
    this.stores = new FolderStores(settings);
    this.dropped = new DroppedFolders(home.resolve("dropped"));
  }

  public Location root() {
    return root;
  }

  public Location qualify(String text) {
    if (text.length() > MAX_LOCATION_LENGTH) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A location is longer than " + MAX_LOCATION_LENGTH + " characters");
    }
    return Location.qualify(text, settings);
  }

  /** Qualifies a location that a caller gives, and refuses the private part of the home. */
  public Location admit(String text) {
    Location location = qualify(text);
    if (isPrivate(canonical(location))) {
      throw new ForagerException(
          ErrorCode.PERMISSION_DENIED,
          "PERMISSION_DENIED: location "
              + location
              + " overlaps the metastore's home folder; choose a folder outside it, or in its warehouse");
    }
    return location;
  }

  /** One spelling for every way to reach a folder, for comparing: no links, case or port. */
  public static Location canonical(Location location) {
    if (!location.isLocal()) {
      String scheme =
          location.scheme().replaceFirst("^s3[an]$", "s3").replaceFirst("^s?webhdfs$", "hdfs");
      return new Location(
          scheme,
          location.authority().toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", ""),
          location.path());
    }
    Path path = location.toLocalPath();
    Path existing = path;
    while (!existing.toFile().exists()) {
      existing = requireNonNull(existing.getParent());
    }
    try {
      return Location.of(existing.toRealPath().resolve(existing.relativize(path)));
    } catch (NoSuchFileException deletedMeanwhile) {
      return canonical(location);
    } catch (IOException e) {
      throw failure("resolve", location, e);
    }
  }

  /** Whether a canonical location lies strictly below the warehouse root. */
  public boolean isInWarehouse(Location canonical) {
    return canonicalRoot.contains(canonical) && !canonicalRoot.equals(canonical);
  }

  /** Whether deleting a canonical location would take the warehouse root or part of the home. */
  public boolean isProtected(Location canonical) {
    return canonical.contains(canonicalRoot) || isPrivate(canonical);
  }

  /** Whether a canonical location overlaps the home, outside its warehouse. */
  public boolean isPrivate(Location canonical) {
    if (canonical.path().contains("/" + KeptFolders.ROOT)) {
      return true;
    }
    boolean inWarehouse =
        homeWarehouse.contains(canonical)
            || (canonicalRoot.contains(canonical) && !canonicalRoot.contains(home));
    return canonical.contains(home) || (home.contains(canonical) && !inWarehouse);
  }

  public boolean exists(Location location) {
    try {
      return store(location).exists(location);
    } catch (IOException e) {
      throw failure("reach", location, e);
    }
  }

  /** Returns the folders that were made, parents first. */
  List<Location> make(Location folder, @Nullable Location model) {
    try {
      return store(folder).make(folder, model);
    } catch (IOException e) {
      throw failure("make folder", folder, e);
    }
  }

  public void deleteIfEmpty(Location folder) {
    try {
      store(folder).deleteIfEmpty(folder);
    } catch (IOException e) {
      LoggerFactory.getLogger(WarehouseFiles.class).warn("Cannot delete {}", folder, e);
    }
  }

  public void complete(CommitRecord commit) {
    try {
      commit.complete(stores);
    } catch (IOException e) {
      throw failure("finish a write to", Location.parse(commit.tableFolder()), e);
    }
  }

  public FolderStores stores() {
    return stores;
  }

  FolderStore store(Location location) throws IOException {
    return stores.of(location);
  }

  /** Without {@code purge}, uses the file system's trash if it has one. */
  void delete(Location location, boolean purge) throws IOException {
    if (location.isLocal()) {
      dropped.delete(location);
    } else {
      store(location).delete(location, purge);
    }
  }

  public static ForagerException failure(String action, Location location, IOException cause) {
    String reason = FolderStores.reason(cause);
    return new ForagerException(
        ErrorCode.METASTORE_ERROR,
        "The metastore cannot " + action + " " + location + ": " + reason,
        cause);
  }

  @Override
  public void close() {
    dropped.close();
    stores.close();
  }
}
