package io.forager.scan.internal.commit;

import io.forager.catalog.Catalog;
import io.forager.catalog.Constraint;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.commit.StockCommits;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.service.ServiceSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Begins one statement's writes. */
public final class Writes {

  private final FolderStores stores;
  private final ReadSet reads;
  private final Commits commits;

  public Writes(Catalog catalog, Settings settings, FolderStores stores, ReadSet reads) {

    this.stores = stores;
    this.reads = reads;
    commits =
        ServiceSource.isForager(catalog)
            ? ServiceSource.of(catalog, Commits.class)
            : new StockCommits(catalog, settings, stores);
  }

  /** A write to a table that exists. Its rows must be in the layout of {@code table}. */
  public TableWrite begin(Table table) {
    Commits.Begun begun = commits.begin(table.name());
    return start(
        new Commits.Begun(
            begun.id(), table.withLocation(begun.table().location()), begun.leaseMillis()),
        false);
  }

  /** A write whose commit makes the table, in place of any of its name if {@code replace}. */
  public TableWrite create(Table table, List<Constraint> constraints, boolean replace) {
    return start(commits.beginNew(new Commits.Creation(table, constraints, replace)), true);
  }

  private TableWrite start(Commits.Begun begun, boolean creates) {
    TableWrite write = new TableWrite(commits, stores, reads, begun, creates);
    try {
      write.staging().prepare(stores);
      return write;
    } catch (RuntimeException e) {
      write.close();
      throw e;
    }
  }

  /** The position that {@link TableWrite#checkpoint} last committed under a name. */
  public Optional<String> checkpoint(TableName table, String name) {
    return Optional.ofNullable(commits.checkpoint(table, name));
  }

  /** A folder for files of no table. Refuses one that overlaps a table, the warehouse or home. */
  public Location outputFolder(String location) {
    return Location.parse(commits.outputFolder(location));
  }

  /** The same for an export, which may not lie in the warehouse either. */
  public Location exportFolder(String location) {
    return Location.parse(commits.exportFolder(location));
  }

  public FolderStores stores() {
    return stores;
  }

  public static ForagerException unwritable(Object path, IOException failure) {
    return new ForagerException(
        ErrorCode.FILE_UNWRITABLE,
        "Cannot write " + path + ": " + FolderStores.reason(failure),
        failure);
  }
}
