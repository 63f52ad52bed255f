package io.forager.scan.internal.table;

import io.forager.catalog.Catalog;
import io.forager.catalog.CommittedWrites;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.KeyRange;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.policy.Policies;
import io.forager.scan.internal.commit.TableView;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.prune.KeyRanges;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStore;
import io.forager.scan.internal.storage.FileStores;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of a metastore. One query asks for each partition and listing once. */
public final class HiveTable extends FileSource {
  private static final int SAMPLED_FOLDERS = 16;

  private record Place(String location, List<@Nullable Object> partitionValues) {}

  private final Catalog catalog;
  private final Table table;
  private final TableDefinition definition;
  private final FileStore store;
  private final TableView view;
  private long listedVersion;
  private final Map<Map<String, List<KeyRange>>, List<Folder>> folders = new HashMap<>();
  private final Map<Place, List<FileSplit>> listings = new ConcurrentHashMap<>();

  /** Whoever can write to a table's folder could link to any file, so each link is authorized. */
  private final Set<String> links = new ConcurrentSkipListSet<>();

  /** By location, the partitions that record a count of their rows. */
  private final Map<String, Partition> counted = new HashMap<>();

  /** Fixed before the first listing, so that all partitions show the same moment. */
  private @Nullable CommittedWrites committed;

  public HiveTable(ScanContext context, Catalog catalog, Table table, TableView view) {
    this(
        context,
        catalog,
        new TableDefinition(
            table, context.files().store(), url -> authorize(catalog, table, List.of(url))),
        view);
  }

  private HiveTable(
      ScanContext context, Catalog catalog, TableDefinition definition, TableView view) {
    super(
        context,
        definition.table.name().toString(),
        Stream.concat(definition.dataColumns.stream(), definition.partitionColumns.stream())
            .toList(),
        definition.dataColumns.size());
    this.catalog = catalog;
    this.view = view;
    this.definition = definition;
    table = definition.table;
    store = context.files().store();
  }

  @Override
  public List<FileSplit> files(List<Expr> filters) {
    return view.exactly(new Choice(filters, Integer.MAX_VALUE));
  }

  @Override
  Sample sample(List<Expr> filters) {
    Choice choice = new Choice(filters, SAMPLED_FOLDERS);
    List<FileSplit> files = view.roughly(choice);
    return new Sample(
        choice.all, files, (double) choice.all.size() / Math.max(1, choice.listed.size()));
  }

  /** The partitions that pass some filters, of which at most {@code limit} are listed. */
  private final class Choice implements TableView.Lister {
    private final List<Expr> filters;
    private final int limit;
    private List<Folder> all = List.of();
    private List<Folder> listed = List.of();

    Choice(List<Expr> filters, int limit) {
      this.filters = filters;
      this.limit = limit;
    }

    @Override
    public void startFrom(long version) {
      if (version != listedVersion) {
        listedVersion = version;
        folders.clear();
        listings.clear();
      }
    }

    @Override
    public List<FileSplit> files() {
      all = folders(filters);
      listed = Sample.spread(all, limit);
      return listAll(listed);
    }

    @Override
    public Stream<String> locations() {
      return listed.stream().map(Folder::location);
    }
  }

  @Override
  @Nullable StoredStatistics statistics(Sample sample) {
    if (counted.isEmpty() && !table.parameters().containsKey(Statistics.ROWS)) {
      return null;
    }
    Map<String, Long> sizes = new HashMap<>();
    sample.files().forEach(file -> sizes.merge(file.folder().location(), file.bytes(), Long::sum));
    List<StoredStatistics.Listed> listed = new ArrayList<>();
    sizes.forEach(
        (location, bytes) -> {
          Partition partition = counted.get(location);
          if (partition != null) {
            listed.add(
                new StoredStatistics.Listed(
                    PartitionNames.of(table, partition.values()), partition.parameters(), bytes));
          } else if (table.partitionKeys().isEmpty()) {
            listed.add(new StoredStatistics.Listed(Statistics.TABLE, table.parameters(), bytes));
          }
        });
    return StoredStatistics.of(catalog, table, listed);
  }

  private List<Folder> folders(List<Expr> filters) {
    if (folders.isEmpty()) {
      prepare();
    }
    List<Folder> candidates = folders.get(Map.<String, List<KeyRange>>of());
    if (candidates == null) {
      candidates =
          folders.computeIfAbsent(
              KeyRanges.of(filters, columns(), dataColumns()), this::fetchFolders);
    }
    return partitionFilter(filters).keep(candidates, Folder::partitionValues);
  }

  private List<FileSplit> listAll(List<Folder> chosen) {
    // A failure is kept from the threads, where it would end the query: it may be worth a retry.
    AtomicReference<ForagerException> failure = new AtomicReference<>();
    List<List<FileSplit>> files =
        context
            .planning()
            .map(
                chosen.size(),
                index -> {
                  try {
                    return failure.get() == null
                        ? listOnce(chosen.get(index))
                        : List.<FileSplit>of();
                  } catch (ForagerException e) {
                    failure.set(e);
                    return List.<FileSplit>of();
                  }
                });
    if (failure.get() != null) {
      throw failure.get();
    }
    authorize(catalog, table, List.copyOf(links));
    return files.stream().flatMap(List::stream).toList();
  }

  /** A view's owner may see other partitions than its reader. */
  @Override
  public Object identity() {
    return List.of(name(), catalog);
  }

  @Override
  public @Nullable Buckets buckets() {
    return Buckets.of(table, definition.dataColumns);
  }

  private void prepare() {
    if (Policies.protect(table)) {
      throw new ForagerException(
          ErrorCode.PERMISSION_DENIED,
          "PERMISSION_DENIED: "
              + name()
              + " has a row filter or mask, so only a SQL query may read it, here or through the SQL gateway");
    }
    String location = location(definition.location());
    authorize(catalog, table, List.of(location));
    // A table in a format that we refuse is refused even if it has no partitions.
    if (definition.layout(table.layout()).format() == Format.PARQUET) {
      Formats.requirePlainFolder(store, location);
    }
    if (definition.isTransactional()) {
      committed = catalog.committedWrites(table);
    }
  }

  private List<Folder> fetchFolders(Map<String, List<KeyRange>> ranges) {
    if (definition.partitionColumns.isEmpty()) {
      return List.of(
          new Folder(
              location(definition.location()), definition.layout(table.layout()), List.of()));
    }
    // Only the catalog knows which partitions are granted.
    if (definition.discoversPartitions()
        && catalog.permissions().read(table.name()).allPartitions()) {
      return discoverFolders(location(definition.location()));
    }
    IdentityHashMap<Layout, FileLayout> layouts = new IdentityHashMap<>();
    List<Folder> found = new ArrayList<>();
    for (Partition partition : catalog.partitions(table, inStoredNames(ranges))) {
      if (partition.parameters().containsKey(Statistics.ROWS)) {
        counted.put(location(partition.location()), partition);
      }
      found.add(
          new Folder(
              location(partition.location()),
              layouts.computeIfAbsent(partition.layout(), definition::layout),
              parse(partition.values())));
    }
    String root = definition.location() + "/";
    authorize(
        catalog,
        table,
        found.stream()
            .map(Folder::location)
            .filter(location -> !location.startsWith(root))
            .toList());
    return found;
  }

  private static void authorize(Catalog catalog, Table table, List<String> locations) {
    if (!locations.isEmpty()) {
      catalog
          .permissions()
          .useTableFiles(
              table.name(), locations.stream().map(FileStores::absolute).toList(), false);
    }
  }

  /** Spark's schema may spell a key in another case, or give it a type that Hive does not have. */
  private Map<String, List<KeyRange>> inStoredNames(Map<String, List<KeyRange>> ranges) {
    Map<String, List<KeyRange>> stored = new HashMap<>();
    for (int i = 0; i < definition.partitionColumns.size(); i++) {
      Field key = definition.partitionColumns.get(i);
      List<KeyRange> wanted = ranges.get(key.name());
      if (wanted != null && table.partitionKeys().get(i).type().equals(key.type())) {
        stored.put(table.partitionKeys().get(i).name(), wanted);
      }
    }
    return stored;
  }

  private List<Folder> discoverFolders(String root) {
    FileLayout layout = definition.layout(table.layout());
    List<Folder> found = new ArrayList<>();
    try {
      for (String path : store.folders(root, definition.partitionColumns.size())) {
        Map<String, String> named = PathTable.partitionOf(path.substring(root.length()) + "/");
        List<String> values =
            definition.partitionColumns.stream()
                .map(
                    key ->
                        named.getOrDefault(
                            key.name().toLowerCase(Locale.ROOT), Partition.NULL_VALUE))
                .toList();
        found.add(new Folder(path, layout, parse(values)));
      }
    } catch (FileNotFoundException e) {
      return List.of();
    } catch (IOException e) {
      throw DataFiles.unreadable(root, e);
    }
    return found;
  }

  private List<@Nullable Object> parse(List<String> texts) {
    List<@Nullable Object> values = new ArrayList<>();
    for (String text : texts) {
      values.add(
          PartitionValues.parse(
              text,
              definition.partitionColumns.get(values.size()).type(),
              context.planning().zone()));
    }
    return values;
  }

  private List<FileSplit> listOnce(Folder folder) {
    Place place = new Place(folder.location(), folder.partitionValues());
    List<FileSplit> files = listings.get(place);
    if (files == null) {
      try {
        files = list(folder);
      } catch (FileNotFoundException e) {
        // As in Hive, a missing folder has no rows.
        files = List.of();
      } catch (IOException e) {
        throw DataFiles.unreadable(folder.location(), e);
      }
      String root = location(definition.location());
      links.addAll(
          FileStores.links(
              folder.location().startsWith(root + "/") ? root : folder.location(),
              files.stream().map(FileSplit::file)));
      listings.put(place, files);
    }
    return files;
  }

  private List<FileSplit> list(Folder folder) throws IOException {
    if (committed != null) {
      return new AcidListing(store, folder, committed, definition.isInsertOnly()).files();
    }
    List<FileSplit> splits = new ArrayList<>();
    for (FileEntry file : view.list(store, folder.location())) {
      if (AcidFolder.holdsEvents(file)) {
        throw Formats.refusal(
            table,
            file.path() + " belongs to a transactional table, and this one is not declared so");
      }
      splits.add(new FileSplit(folder, file, Part.WHOLE));
    }
    return splits;
  }

  private String location(@Nullable String location) {
    if (location == null) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          name() + " has no files of its own; if it is a view, query it with SQL");
    }
    return location;
  }
}
