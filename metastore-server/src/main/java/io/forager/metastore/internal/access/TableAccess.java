package io.forager.metastore.internal.access;

import io.forager.catalog.Column;
import io.forager.catalog.Table;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.internal.KeyType;
import io.forager.catalog.internal.PartitionNames;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.PartitionRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a caller may do with one table's rows: with all of them, or with some partitions. */
public final class TableAccess {
  private static final String READ = "SELECT";

  private final Transaction transaction;
  private final Authorizer authorizer;
  private final StoredTable table;
  private final Target target;

  public TableAccess(Transaction transaction, StoredTable table) {
    this.transaction = transaction;
    this.authorizer = Authorizer.of(transaction);
    this.table = table;
    this.target = Target.table(table);
  }

  public boolean readsAll() {
    return authorizer.may(Privilege.SELECT, target);
  }

  /**
   * The partitions that the caller may read; the others seem not to exist. Fails if it may read
   * none.
   */
  public PartitionRows partitions() {
    PartitionRows all = transaction.partitions(table);
    return readsAll() ? all : all.only(granted(READ, Privilege.SELECT));
  }

  /** Requires, and audits, a read of at least some partitions. */
  public void requireRead() {
    partitions();
    if (authorizer.isGoverned(target)) {
      Audit.read(transaction, READ, target.securable());
    }
  }

  /** Requires the right to write at least some partitions. */
  public void requireSomeWrite(String action) {
    writable(action);
    DatasetAccess.checkWrite(transaction, table);
  }

  /** Requires the right to write all of the table. */
  public void requireWrite(String action) {
    authorizer.require(action, target, Privilege.MODIFY, Privilege.SELECT);
    DatasetAccess.checkWrite(transaction, table);
  }

  /**
   * Requires the right to write the partitions with these values. Empty ones stand for the table.
   */
  public void requireWrite(String action, Collection<List<String>> partitions) {
    checkWrite(action, partitions);
    Audit.change(transaction, action, target.securable(), "");
  }

  /** The same for their statistics, which may be set on a pipeline's dataset too. */
  public void requireStatistics(String action, Collection<List<String>> partitions) {
    checkPrivileges(action, partitions);
    Audit.change(transaction, action, target.securable(), "");
  }

  /** Checks a write ahead of the change that is recorded. */
  public void checkWrite(String action, Collection<List<String>> partitions) {
    checkPrivileges(action, partitions);
    DatasetAccess.checkWrite(transaction, table);
  }

  private void checkPrivileges(String action, Collection<List<String>> partitions) {
    Map<Privilege, Predicate<List<String>>> limits = writable(action);
    limits.forEach(
        (privilege, granted) -> {
          for (List<String> values : partitions) {
            if (!granted.test(values)) {
              throw values.isEmpty()
                  ? authorizer.denial(action, privilege, target)
                  : Audit.refusal(
                      transaction,
                      action,
                      target.securable(),
                      "lacks "
                          + privilege.words()
                          + " on partition "
                          + PartitionNames.of(table.definition(), values)
                          + " of "
                          + target.securable());
            }
          }
        });
  }

  /** Only the owner may take files out from under a row filter or mask. */
  public void requireUnfiltered(String action) {
    if (!transaction.caller().isUnrestricted()
        && Ownership.hasPolicy(transaction, target)
        && !authorizer.owns(target)) {
      throw Audit.refusal(
          transaction,
          action,
          target.securable(),
          "lacks ownership of " + target.securable() + ", which has a row filter or mask");
    }
  }

  /** Requires the right to change the table's columns, properties or constraints. */
  public void requireAlteration(String action) {
    if (authorizer.isGoverned(target) && authorizer.manages(target)) {
      authorizer.requireManage(action, target);
    } else {
      requireWrite(action);
    }
  }

  /** The privileges for writing that the caller has only on some partitions. */
  private Map<Privilege, Predicate<List<String>>> writable(String action) {
    Map<Privilege, Predicate<List<String>>> limits = new LinkedHashMap<>();
    for (Privilege privilege : List.of(Privilege.MODIFY, Privilege.SELECT)) {
      if (!authorizer.may(privilege, target)) {
        limits.put(privilege, granted(action, privilege));
      }
    }
    return limits;
  }

  private Predicate<List<String>> granted(String action, Privilege privilege) {
    List<Predicate<List<String>>> grants =
        authorizer.partitionsWith(privilege, target).stream()
            .filter(this::fitsKeys)
            .map(this::matcher)
            .toList();
    if (grants.isEmpty()) {
      throw authorizer.denial(action, privilege, target);
    }
    return values ->
        values.size() == table.definition().partitionKeys().size()
            && grants.stream().anyMatch(grant -> grant.test(values));
  }

  /** A table that has been replaced may have other keys than it had when a grant was made. */
  private boolean fitsKeys(Map<String, String> grant) {
    return table.definition().kind() != Table.Kind.VIRTUAL_VIEW
        && table.definition().partitionKeys().stream()
            .map(Column::name)
            .toList()
            .containsAll(grant.keySet());
  }

  private Predicate<List<String>> matcher(Map<String, String> grant) {
    List<Column> keys = table.definition().partitionKeys();
    List<Predicate<List<String>>> tests = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      String wanted = grant.get(keys.get(i).name());
      if (wanted != null) {
        int position = i;
        Predicate<String> same = sameValue(KeyType.of(keys.get(i)), wanted);
        tests.add(values -> same.test(values.get(position)));
      }
    }
    return values -> tests.stream().allMatch(test -> test.test(values));
  }

  /** A number or time may be spelled in several ways. */
  private static Predicate<String> sameValue(KeyType type, String wanted) {
    KeyType.Value value = type.parse(wanted);
    return text -> {
      KeyType.Value other = type.parse(text);
      return (value == null || other == null) ? text.equals(wanted) : value.compare(other) == 0;
    };
  }
}
