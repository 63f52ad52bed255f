package io.forager.metastore.internal.thrift;

import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.filter.FilterKey;
import io.forager.metastore.internal.filter.FilterParser;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.operations.PartitionOperations;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request for some of a table's partitions, and the forms that its answer can take. */
record PartitionQuery(
    Session session, TableName table, Function<Table, Filter> filter, long limit) {
  static PartitionQuery all(Session session, TableName table, long limit) {
    return new PartitionQuery(session, table, definition -> Filter.all(), limit);
  }

  static PartitionQuery byFilter(
      Session session, TableName table, @Nullable String filter, long limit) {
    return new PartitionQuery(
        session, table, definition -> FilterParser.parse(filter, FilterKey.of(definition)), limit);
  }

  static PartitionQuery byValues(
      Session session, TableName table, @Nullable List<String> values, long limit) {
    return new PartitionQuery(
        session,
        table,
        definition -> {
          if (values == null
              || values.isEmpty()
              || values.size() > definition.partitionKeys().size()) {
            throw Arguments.invalid(
                "Table %s has %d partition keys, but the values are %s"
                    .formatted(table, definition.partitionKeys().size(), values));
          }
          return Filter.partialValues(values);
        },
        limit);
  }

  <T> List<T> select(Function<StoredPartition, T> part) {
    return session.read(
        table,
        (transaction, stored) ->
            PartitionOperations.readable(transaction, stored)
                .select(filter.apply(stored.definition()), limit, part));
  }

  Reply names() {
    return Reply.strings(select(StoredPartition::name));
  }

  Reply count() {
    return Reply.of(select(partition -> true).size());
  }

  Reply partitions() {
    return new PartitionReplies(session, table).list(select(partition -> partition));
  }

  Reply specs() {
    return new PartitionReplies(session, table).specs(select(partition -> partition));
  }
}
