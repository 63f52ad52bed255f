package io.forager.spark.internal.catalog;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.scan.internal.table.PartitionValues;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.SparkTypes;
import io.forager.spark.internal.read.ForagerScanBuilder;
import io.forager.spark.internal.read.Source;
import io.forager.spark.internal.vector.SparkValues;
import io.forager.spark.internal.write.ForagerWriteBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.SupportsAtomicPartitionManagement;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TruncatableTable;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** A table that Spark can read and write, and whose partitions it can manage. */
public final class ForagerTable extends DescribedTable
    implements SupportsRead, SupportsWrite, TruncatableTable, SupportsAtomicPartitionManagement {
  public ForagerTable(Connection connection, Table table) {
    super(connection, table);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(
        TableCapability.BATCH_READ,
        TableCapability.BATCH_WRITE,
        TableCapability.TRUNCATE,
        TableCapability.OVERWRITE_BY_FILTER,
        TableCapability.OVERWRITE_DYNAMIC);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new ForagerWriteBuilder(connection, table, info.schema());
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new ForagerScanBuilder(connection, new Source.OfTable(table));
  }

  @Override
  public boolean truncateTable() {
    connection.execute("TRUNCATE TABLE " + Spelling.of(table.name()));
    return true;
  }

  @Override
  public StructType partitionSchema() {
    return SparkTypes.toSpark(partitionColumns());
  }

  @Override
  public InternalRow[] listPartitionIdentifiers(String[] keys, InternalRow wanted) {
    List<Field> columns = partitionColumns();
    Map<Integer, @Nullable Object> values = new HashMap<>();
    for (int i = 0; i < keys.length; i++) {
      int key = Field.indexOf(columns, keys[i]);
      values.put(key, value(wanted, i, columns.get(key)));
    }
    return connection.catalog().partitionNames(table.name()).stream()
        .map(name -> parse(PartitionNames.values(name), columns))
        .filter(
            found ->
                values.entrySet().stream()
                    .allMatch(each -> Objects.equals(each.getValue(), found.get(each.getKey()))))
        .map(
            found ->
                new GenericInternalRow(
                    found.stream()
                        .map(value -> SparkValues.toSpark(value, Connection.zone()))
                        .toArray()))
        .toArray(InternalRow[]::new);
  }

  @Override
  public void createPartitions(InternalRow[] partitions, Map<String, String>[] properties) {
    alter(
        IntStream.range(0, partitions.length)
            .mapToObj(
                i -> spec(partitions[i]) + Spelling.clause("LOCATION", location(properties[i])))
            .collect(joining("", " ADD", "")));
  }

  @Override
  public boolean dropPartitions(InternalRow[] partitions) {
    return drop(partitions, "");
  }

  @Override
  public boolean purgePartition(InternalRow partition) {
    return purgePartitions(new InternalRow[] {partition});
  }

  @Override
  public boolean purgePartitions(InternalRow[] partitions) {
    return drop(partitions, " PURGE");
  }

  @Override
  public boolean renamePartition(InternalRow from, InternalRow to) {
    alter(spec(from) + " RENAME TO" + spec(to));
    return true;
  }

  @Override
  public boolean truncatePartition(InternalRow partition) {
    return truncatePartitions(new InternalRow[] {partition});
  }

  @Override
  public boolean truncatePartitions(InternalRow[] partitions) {
    connection.execute(
        Stream.of(partitions)
            .map(partition -> "TRUNCATE TABLE " + Spelling.of(table.name()) + spec(partition))
            .toArray(String[]::new));
    return true;
  }

  @Override
  public void replacePartitionMetadata(InternalRow partition, Map<String, String> properties) {
    alter(spec(partition) + Spelling.clause("SET LOCATION", location(properties)));
  }

  @Override
  public Map<String, String> loadPartitionMetadata(InternalRow partition)
      throws UnsupportedOperationException {
    List<Field> columns = partitionColumns();
    List<@Nullable Object> wanted = values(partition);
    for (Partition stored : connection.catalog().partitions(table, Map.of())) {
      if (parse(stored.values(), columns).equals(wanted)) {
        Map<String, String> properties = new HashMap<>(stored.parameters());
        properties.put(TableCatalog.PROP_LOCATION, String.valueOf(stored.location()));
        return properties;
      }
    }
    throw new ForagerException(
        ErrorCode.PARTITION_NOT_FOUND, "Table " + name() + " has no" + spec(partition));
  }

  private boolean drop(InternalRow[] partitions, String ending) {
    alter(Stream.of(partitions).map(this::spec).collect(joining(",", " DROP", ending)));
    return true;
  }

  private void alter(String alteration) {
    connection.execute("ALTER TABLE " + Spelling.of(table.name()) + alteration);
  }

  private static @Nullable String location(Map<String, String> properties) {
    if (!Set.of(TableCatalog.PROP_LOCATION).containsAll(properties.keySet())) {
      throw Spelling.unsupported("Giving a partition " + properties.keySet());
    }
    return properties.get(TableCatalog.PROP_LOCATION);
  }

  private String spec(InternalRow partition) {
    List<Field> columns = partitionColumns();
    List<@Nullable Object> values = values(partition);
    return " PARTITION"
        + Spelling.list(
            IntStream.range(0, columns.size())
                .mapToObj(
                    i ->
                        Syntax.quoteName(columns.get(i).name())
                            + Spelling.clause(
                                "=", PartitionValues.spell(values.get(i), columns.get(i).type()))));
  }

  private List<@Nullable Object> values(InternalRow partition) {
    List<@Nullable Object> values = new ArrayList<>();
    partitionColumns().forEach(key -> values.add(value(partition, values.size(), key)));
    return values;
  }

  private static @Nullable Object value(InternalRow row, int index, Field key) {
    return row.isNullAt(index)
        ? null
        : SparkValues.fromSpark(
            row.get(
                index, key.type().isText() ? DataTypes.StringType : SparkTypes.toSpark(key.type())),
            key.type(),
            Connection.zone());
  }

  private static List<@Nullable Object> parse(List<String> texts, List<Field> columns) {
    List<@Nullable Object> values = new ArrayList<>();
    for (String text : texts) {
      values.add(PartitionValues.parse(text, columns.get(values.size()).type(), Connection.zone()));
    }
    return values;
  }
}
