package io.forager.metastore.internal.copy;

import io.forager.catalog.CommittedWrites;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.metastore.internal.copy.CopyReport.Kind;
import io.forager.shaded.hive.api.FieldSchema;
import io.forager.shaded.hive.api.Table;
import io.forager.shaded.thrift.TException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies a table or view, with its partitions and statistics. */
final class TableCopy {
  /** How Hive 4 marks a managed table that it has made external. */
  private static final List<String> TRANSLATION =
      List.of("TRANSLATED_TO_EXTERNAL", "EXTERNAL", "external.table.purge");

  private final Route route;
  private final Peer source;
  private final Peer target;
  private final CopyReport report;
  private final ConstraintCopy constraints;

  TableCopy(Route route, ConstraintCopy constraints) {
    this.route = route;
    this.constraints = constraints;
    source = route.source();
    target = route.target();
    report = route.report();
  }

  /** Returns false for a table that is gone from the source, or is rightly left behind. */
  boolean copy(TableName name) throws TException {
    Table wanted = source.table(name).orElse(null);
    Table present = target.table(name).orElse(null);
    if (wanted == null || isLeftBehind(name, wanted, present)) {
      return false;
    }
    prepare(name, wanted);
    if (present != null && !route.ledger().contains(Ledger.key(name)) && !isSame(wanted, present)) {
      throw new ForagerException(
          ErrorCode.ALREADY_EXISTS, "the target has another of that name, which was left as it is");
    }
    route.ledger().add(Ledger.key(name));
    boolean created = present == null || wasReplaced(wanted, present);
    if (created) {
      if (present != null) {
        target.write(hive -> hive.drop_table(ToHive.name(name.database()), name.name(), false));
      }
      target.write(hive -> hive.create_table_with_environment_context(wanted, Peer.asGiven()));
      report.added(Kind.TABLES, 1);
    }
    boolean changed = !created && alterIfDifferent(name, wanted);
    // Writing statistics marks them as accurate, which only the source can say; so they go first.
    if (new StatisticsCopy(route, name, wanted).copyTable() || created) {
      changed |= alterIfDifferent(name, wanted) && !created;
    }
    report.changed(Kind.TABLES, changed ? 1 : 0);
    if (wanted.getPartitionKeysSize() > 0) {
      new PartitionCopy(route, name, wanted).copy();
    }
    constraints.compare(name);
    return true;
  }

  private boolean isLeftBehind(TableName name, Table wanted, @Nullable Table present) {
    if ("INDEX_TABLE".equals(wanted.getTableType())) {
      return report.leftBehind().add("Index table " + name + ", since Hive 3 abolished indexes");
    }
    if (Policies.protect(FromHive.table(wanted)) && !target.isImporting()) {
      return report
          .leftBehind()
          .add("Table " + name + ", whose row filter or masks the target would not enforce");
    }
    if (!target.isImporting() && (isAcid(wanted) || (present != null && isAcid(present)))) {
      return report.leftBehind().add("ACID table " + name + ", which only Hive can write");
    }
    return false;
  }

  private void prepare(TableName name, Table table) throws TException {
    table.unsetId();
    table.unsetWriteId();
    table.unsetPrivileges();
    if (table.isSetCreationMetadata()) {
      table.unsetCreationMetadata();
      report.leftBehind().add("What Hive needs to refresh materialized view " + name);
    }
    if (isAcid(table)) {
      table.putToParameters(CommittedWrites.PARAMETER, WriteIds.committed(source, name));
    } else if (!target.isImporting() && table.isSetParameters()) {
      // Trino writes transactional=false, which Hive drops from a new table and 2.3 refuses later.
      table.getParameters().remove("transactional");
    }
  }

  private boolean alterIfDifferent(TableName name, Table wanted) throws TException {
    Table present = target.table(name).orElseThrow(() -> Failures.missing(name));
    Table altered = wanted.deepCopy();
    if (!target.isImporting()
        && isTrue(present, TRANSLATION.get(0))
        && !isTrue(wanted, "EXTERNAL")) {
      altered.setTableType(present.getTableType());
      TRANSLATION.forEach(parameter -> altered.putToParameters(parameter, "TRUE"));
    }
    if (essence(altered).equals(essence(present))) {
      return false;
    }
    target.write(
        hive ->
            hive.alter_table_with_environment_context(
                ToHive.name(name.database()), name.name(), altered, Peer.asGiven()));
    return true;
  }

  /** Whether two tables of one name are over the same files, or are the same view. */
  private static boolean isSame(Table first, Table second) {
    return Objects.equals(essence(first).location(), essence(second).location())
        && Objects.equals(first.getViewOriginalText(), second.getViewOriginalText());
  }

  /** Whether the source's table was dropped and made again, in a way that no alteration matches. */
  private boolean wasReplaced(Table wanted, Table present) {
    return !keyNames(wanted).equals(keyNames(present))
        || isView(wanted) != isView(present)
        || (target.isImporting() && wanted.getCreateTime() != present.getCreateTime());
  }

  private static List<String> keyNames(Table table) {
    return FromHive.list(table.getPartitionKeys()).stream().map(FieldSchema::getName).toList();
  }

  private static io.forager.catalog.Table essence(Table table) {
    Table timeless = table.deepCopy();
    timeless.setCreateTime(0);
    return FromHive.table(timeless);
  }

  static boolean isView(Table table) {
    return "VIRTUAL_VIEW".equals(table.getTableType());
  }

  private static boolean isAcid(Table table) {
    return isTrue(table, "transactional");
  }

  private static boolean isTrue(Table table, String parameter) {
    return table.isSetParameters() && Boolean.parseBoolean(table.getParameters().get(parameter));
  }
}
