package io.forager.scan.internal.write;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.internal.commit.NewFile;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import io.forager.scan.internal.commit.Staging;
import io.forager.scan.internal.commit.StagingStream;
import io.forager.scan.internal.commit.Writes;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.table.WriteLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Rows on their way into a folder that is no table's. It replaces only files of its own kind. */
public final class FolderWrite implements AutoCloseable {
  private static final Pattern OWN_FILE =
      Pattern.compile("forager-[0-9a-z]{20}-\\d{5,}\\.[a-z0-9.]+");

  private final Query query;
  private final Location folder;
  private final FolderStores stores;
  private final FolderStore store;
  private final Staging staging;
  private final List<NewFile> staged = new CopyOnWriteArrayList<>();
  private final AtomicInteger fileCount = new AtomicInteger();
  private List<Location> made = List.of();

  /** Refuses a folder that the caller may not write, or that holds anything else. */
  public FolderWrite(Query query, String location) {
    this.query = query;
    Writes writes = query.writes();
    query.catalog().permissions().usePaths(List.of(location), true);
    folder = writes.exportFolder(location);
    stores = writes.stores();

    staging = new Staging(folder.toString(), WriteFolders.newId());
    try {
      store = stores.of(folder);
      formerFiles();
    } catch (IOException e) {
      throw Writes.unwritable(folder, e);
    }
  }

  public Location folder() {
    return folder;
  }

  /** Stages a plan's rows, in the format of a table that exists only as this description. */
  public long write(Table description, Plan plan) {
    WriteLayout layout =
        WriteLayout.ofFiles(description, query.files(), query.context().planning().zone());
    try {
      made = store.make(staging.folder(), null);
    } catch (IOException e) {
      throw Writes.unwritable(folder, e);
    }
    return query.consume(
        plan,
        (execution, rows) -> {
          try (WriteOperator operator =
              new WriteOperator(execution, layout, new Target(layout.format().extension()))) {
            return operator.writeAll(plan, rows, List.of());
          }
        });
  }

  /** The new files are in place before the former ones go, so a failure loses neither. */
  public void commit() {
    try {
      staging.sync(stores, staged);
      List<Location> former = formerFiles();
      for (NewFile file : staged) {
        store.move(staging.folder().child(file.stagedName()), folder.child(file.name()));
      }
      made = List.of();
      for (Location file : former) {
        store.delete(file, true);
      }
      store.sync(folder);
    } catch (IOException e) {
      throw Writes.unwritable(folder, e);
    }
  }

  @Override
  public void close() {
    try {
      store.delete(staging.folder(), true);
      for (int i = made.size() - 1; i >= 0; i--) {
        store.deleteIfEmpty(made.get(i));
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(FolderWrite.class)
          .warn("Cannot clean up {}: {}", staging.folder(), e.toString());
    }
  }

  private List<Location> formerFiles() throws IOException {
    List<Location> former = new ArrayList<>();
    for (FolderStore.Entry child : store.children(folder)) {
      String name = child.location().name();
      if (!child.isFolder()
          && OWN_FILE.matcher(name).matches()
          && !child.location().equals(folder)) {
        former.add(child.location());
      } else if (!name.startsWith(WriteFolders.STAGING)) {
        throw new ForagerException(
            ErrorCode.INVALID_OPERATION,
            "Cannot overwrite %s: it holds %s, which INSERT OVERWRITE DIRECTORY did not write. Name an empty or new folder"
                .formatted(folder, name));
      }
    }
    return former;
  }

  private final class Target implements FileTarget {
    private final String extension;

    Target(String extension) {
      this.extension = extension;
    }

    @Override
    public List<String> partition(List<@Nullable Object> key) {
      return List.of();
    }

    @Override
    public StagingStream create(Destination destination) {
      String name =
          String.format(
              Locale.ROOT,
              "forager-%s-%05d%s",
              staging.writeId(),
              fileCount.getAndIncrement(),
              extension);
      return staging.create(stores, List.of(), name, file -> staged.add(file.file()));
    }

    @Override
    public ForagerException failure(IOException cause) {
      return Writes.unwritable(folder, cause);
    }
  }
}
