package io.forager.metastore.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Column;
import io.forager.catalog.internal.KeyType;
import io.forager.catalog.internal.PartitionNames;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.Descriptor;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One table's partitions, as one transaction sees them. */
public final class PartitionRows {
  private static final String COLUMNS =
      "name, id, descriptor_id, location, owns_folder, parameters, create_time, last_access_time";
  private static final String SELECT =
      "SELECT " + COLUMNS + " FROM forager_partitions WHERE table_id = ?";
  private static final int PAGE = 4096;
  private static final int MAX_SHARED_TEXTS = 100_000;

  private final Transaction transaction;
  private final long tableId;
  private final List<Column> keys;
  private final DescriptorRows descriptors;
  private final Map<String, String> sharedTexts = new HashMap<>();
  private @Nullable Predicate<List<String>> shown;
  private String lastParametersText = "{}";
  private Map<String, String> lastParameters = Map.of();

  PartitionRows(Transaction transaction, StoredTable table) {
    this.keys = table.definition().partitionKeys();
    this.transaction = transaction;
    this.tableId = table.id();
    this.descriptors = new DescriptorRows(transaction, tableId);
  }

  /** Hides the partitions whose values fail a test from this instance's look-ups. */
  public PartitionRows only(Predicate<List<String>> values) {
    shown = values;
    return this;
  }

  /** What {@code part} takes from each match, in name order. A negative limit is none. */
  public <T> List<T> select(Filter filter, long limit, Function<StoredPartition, T> part) {
    List<T> selected = new ArrayList<>();
    if (limit != 0) {
      visit(filter, partition -> selected.add(part.apply(partition)) && selected.size() != limit);
    }
    return selected;
  }

  public List<StoredPartition> select(Filter filter, long limit) {
    return select(filter, limit, partition -> partition);
  }

  /** Offers the matches in name order, until the visitor returns false. */
  public void visit(Filter filter, Predicate<StoredPartition> visitor) {
    Predicate<List<String>> test = shown;
    visitAll(
        filter,
        test == null
            ? visitor
            : partition -> !test.test(partition.values()) || visitor.test(partition));
  }

  private void visitAll(Filter filter, Predicate<StoredPartition> visitor) {
    PartitionIndex index =
        transaction.hasChanges()
            ? PartitionIndex.TOO_LARGE
            : transaction
                .cached(CatalogCache::partitions, tableId, () -> Optional.of(loadIndex()))
                .orElseThrow();
    if (index != PartitionIndex.TOO_LARGE) {
      index.visit(filter, visitor);
      return;
    }
    List<StoredPartition> page = new ArrayList<>();
    boolean[] wanted = {true};
    stream(
        filter,
        partition -> {
          page.add(partition);
          if (page.size() == PAGE) {
            wanted[0] = new PartitionIndex(page).visit(filter, visitor);
            page.clear();
          }
          return wanted[0];
        });
    new PartitionIndex(page).visit(filter, visitor);
  }

  private PartitionIndex loadIndex() {
    if (transaction
            .sql()
            .number("SELECT COUNT(*) FROM forager_partitions WHERE table_id = ?", tableId)
        > transaction.cache().maxIndexSize()) {
      return PartitionIndex.TOO_LARGE;
    }
    List<StoredPartition> all = new ArrayList<>();
    stream(Filter.all(), all::add);
    return new PartitionIndex(all);
  }

  /** Offers at least the matches. */
  private void stream(Filter filter, Predicate<StoredPartition> visitor) {
    descriptors.loadAll();
    Sql.RowVisitor rows = row -> visitor.test(read(row));
    filter
        .firstValue()
        .map(value -> PartitionNames.of(keys, List.of(value)))
        .ifPresentOrElse(
            // The names that are the prefix, or go on with a slash, sort before those that go on
            // with a zero.
            prefix ->
                transaction.sql().stream(
                    SELECT + " AND name >= ? AND name < ? ORDER BY name",
                    rows,
                    tableId,
                    prefix,
                    prefix + "0"),
            () -> transaction.sql().stream(SELECT + " ORDER BY name", rows, tableId));
  }

  /** Those of the named partitions that exist, by name and in name order. */
  public Map<String, StoredPartition> find(Collection<String> names) {
    Map<String, StoredPartition> found = new TreeMap<>(KeyType::compareText);
    PartitionIndex index =
        transaction.hasChanges() ? null : transaction.cache().partitions().getIfPresent(tableId);
    if (index == null || index == PartitionIndex.TOO_LARGE) {
      List<String> sorted = names.stream().sorted(KeyType::compareText).toList();
      for (int start = 0; start < sorted.size(); start += Sql.VALUES_PER_LIST) {
        List<String> some =
            sorted.subList(start, Math.min(sorted.size(), start + Sql.VALUES_PER_LIST));
        // Until it has statistics, PostgreSQL answers a long list by reading all of the table's
        // partitions. The bounds spare it that.
        transaction
            .sql()
            .queryIn(
                SELECT + " AND name >= ? AND name <= ? AND name IN (%s)",
                some,
                this::read,
                tableId,
                some.get(0),
                some.get(some.size() - 1))
            .forEach(partition -> found.put(partition.name(), partition));
      }
    } else {
      names.forEach(name -> index.find(name).ifPresent(partition -> found.put(name, partition)));
    }
    Predicate<List<String>> test = shown;
    if (test != null) {
      found.values().removeIf(partition -> !test.test(partition.values()));
    }
    return found;
  }

  /** Whether a partition's name is this relative path, or lies below it. */
  public boolean hasNameWithin(String path) {
    return !transaction
        .sql()
        .query(
            "SELECT id FROM forager_partitions WHERE table_id = ? AND (name = ? OR (name > ? AND name < ?)) LIMIT 1",
            row -> true,
            tableId,
            path,
            path + "/",
            path + "0")
        .isEmpty();
  }

  /** The folders under which partitions lie by their names. */
  public List<String> roots() {
    return descriptors.loadAll().stream()
        .map(Descriptor::root)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Stores {@code stored} in place of {@code removed}; a partition that lives on keeps its id. */
  public void replace(List<StoredPartition> removed, List<StoredPartition> stored) {
    Sql sql = transaction.changing();
    stored.forEach(partition -> descriptors.idOf(partition.descriptor()));
    sql.batch(
        "DELETE FROM forager_partitions WHERE table_id = ? AND name = ?",
        removed,
        partition -> List.of(tableId, partition.name()));
    sql.batch(
        "INSERT INTO forager_partitions (table_id, "
            + COLUMNS
            + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        stored,
        partition ->
            Arrays.<@Nullable Object>asList(
                tableId,
                partition.name(),
                partition.id(),
                descriptors.idOf(partition.descriptor()),
                partition.ownLocation(),
                partition.ownsFolder() ? 1 : 0,
                text(partition.parameters()),
                partition.createTime(),
                partition.lastAccessTime()));
    transaction
        .claims()
        .release(
            tableId,
            removed.stream()
                .filter(partition -> partition.ownLocation() != null)
                .map(StoredPartition::id)
                .toList());
    transaction
        .claims()
        .add(
            stored.stream()
                .filter(partition -> partition.ownLocation() != null)
                .map(
                    partition ->
                        FolderClaims.claim(
                            tableId, partition.id(), requireNonNull(partition.ownLocation())))
                .toList());
    transaction.afterCommit(cache -> cache.patchPartitions(tableId, removed, stored));
  }

  /** Changes every partition's descriptor, at the cost of one row for each distinct one. */
  public void rewriteDescriptors(UnaryOperator<Descriptor> change) {
    descriptors.rewrite(change);
    transaction.afterCommit(cache -> cache.partitions().invalidate(tableId));
  }

  void deleteAll() {
    transaction.changing().update("DELETE FROM forager_partitions WHERE table_id = ?", tableId);
    descriptors.deleteAll();
    transaction.afterCommit(cache -> cache.partitions().invalidate(tableId));
  }

  private StoredPartition read(ResultSet row) throws SQLException {
    String name = row.getString(1);
    List<String> values = PartitionNames.values(name);
    values.replaceAll(this::shared);
    return new StoredPartition(
        row.getLong(2),
        name,
        List.copyOf(values),
        descriptors.get(row.getLong(3)),
        row.getString(4),
        row.getInt(5) != 0,
        parameters(row.getString(6)),
        row.getInt(7),
        row.getInt(8));
  }

  /** Neighbours were mostly added together, and then have the same parameters. */
  private Map<String, String> parameters(String text) {
    if (!text.equals(lastParametersText)) {
      Map<String, String> parameters = new HashMap<>();
      Json.readParameters(text).forEach((key, value) -> parameters.put(shared(key), shared(value)));
      lastParameters = Map.copyOf(parameters);
      lastParametersText = text;
    }
    return lastParameters;
  }

  private String text(Map<String, String> parameters) {
    if (!parameters.equals(lastParameters)) {
      lastParametersText = Json.write(parameters);
      lastParameters = parameters;
    }
    return lastParametersText;
  }

  private String shared(String text) {
    if (sharedTexts.size() == MAX_SHARED_TEXTS) {
      sharedTexts.clear();
    }
    return requireNonNullElse(sharedTexts.putIfAbsent(text, text), text);
  }
}
