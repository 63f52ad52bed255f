package io.forager.metastore.internal.operations;

import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.KeyType;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Directory;
import io.forager.metastore.internal.access.Rights;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Grants, revokes and lists privileges. */
public final class GrantOperations {
  private static final int MAX_GRANTS = 10_000;
  private static final int MAX_VALUE_LENGTH = 760;

  private GrantOperations() {}

  public static void grant(Transaction transaction, Grant grant) {
    change(transaction, "GRANT", grant, Set::add);
  }

  /** A revoke on a whole table also takes the same privilege on its partitions. */
  public static void revoke(Transaction transaction, Grant grant) {
    change(
        transaction,
        "REVOKE",
        grant,
        (entries, revoked) ->
            entries.removeIf(
                entry ->
                    entry.principal() == revoked.principal()
                        && revoked.privilege().includes(entry.privilege())
                        && (revoked.partition().isEmpty()
                            || revoked.partition().equals(entry.partition()))));
  }

  /** See {@link Governance#replaceGrants}. */
  public static void replace(Transaction transaction, Securable on, List<Grant> grants) {
    Target target = Securables.find(transaction, on);
    Authorizer.of(transaction)
        .requireGrantor(
            "GRANT", target, "only " + grants.stream().map(GrantOperations::detail).toList());
    if (grants.stream().anyMatch(grant -> !grant.on().equals(on))) {
      throw invalid("The grants must all be on " + on);
    }
    List<AccessList.Entry> wanted =
        grants.stream().map(grant -> entry(transaction, grant)).toList();
    update(
        transaction,
        target,
        entries -> {
          entries.clear();
          entries.addAll(wanted);
        });
  }

  /** See {@link Governance#grants}. */
  public static List<Grant> list(
      Transaction transaction, Securable on, @Nullable String principal) {
    Target target = Securables.find(transaction, on);
    Authorizer authorizer = Authorizer.of(transaction);
    boolean manages = authorizer.manages(target);
    Rights wanted = authorizer.rights();
    if (principal != null) {
      long id = Directory.get(transaction, principal).id();
      if (!manages && !wanted.includes(id)) {
        throw authorizer.denial("SHOW_GRANTS", Privilege.MANAGE, target);
      }
      wanted = Rights.of(transaction, id);
    }
    PrincipalRows principals = new PrincipalRows(transaction);
    List<Grant> grants = new ArrayList<>();
    for (Target held : target.lineage().toList()) {
      for (AccessList.Entry entry : new AccessRows(transaction).get(held.key()).entries()) {
        if (entry.privilege().appliesTo(on.kind())
            && ((manages && principal == null) || wanted.includes(entry.principal()))) {
          principals
              .find(entry.principal())
              .ifPresent(
                  holder ->
                      grants.add(
                          new Grant(
                              holder.name(),
                              entry.privilege(),
                              held.securable(),
                              entry.partition())));
        }
      }
    }
    grants.sort(Comparator.comparing(Grant::principal).thenComparing(Grant::privilege));
    return grants;
  }

  private static void change(
      Transaction transaction,
      String action,
      Grant grant,
      BiConsumer<Set<AccessList.Entry>, AccessList.Entry> edit) {
    Target target = Securables.find(transaction, grant.on());
    Authorizer.of(transaction).requireGrantor(action, target, detail(grant));
    AccessList.Entry entry = entry(transaction, grant);
    update(transaction, target, entries -> edit.accept(entries, entry));
  }

  private static String detail(Grant grant) {
    return grant.privilege().words()
        + (grant.partition().isEmpty() ? "" : " on partition " + new TreeMap<>(grant.partition()))
        + " for "
        + grant.principal();
  }

  private static AccessList.Entry entry(Transaction transaction, Grant grant) {
    if (!grant.privilege().appliesTo(grant.on().kind())) {
      throw invalid(grant.privilege().words() + " does not apply to " + grant.on());
    }
    return new AccessList.Entry(
        Directory.get(transaction, grant.principal()).id(),
        grant.privilege(),
        partition(transaction, grant));
  }

  private static void update(
      Transaction transaction, Target target, Consumer<Set<AccessList.Entry>> edit) {
    new AccessRows(transaction)
        .update(
            target.key(),
            list -> {
              Set<AccessList.Entry> entries = new LinkedHashSet<>(list.entries());
              if (entries.size() >= MAX_GRANTS) {
                // Those of dropped principals give nothing, and make way when room is short.
                entries.removeIf(
                    old -> new PrincipalRows(transaction).find(old.principal()).isEmpty());
              }
              edit.accept(entries);
              if (entries.size() > MAX_GRANTS) {
                throw new ForagerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s has %,d grants, which is the limit; grant to groups"
                        .formatted(target.securable(), MAX_GRANTS));
              }
              return list.withEntries(entries);
            });
  }

  private static Map<String, String> partition(Transaction transaction, Grant grant) {
    if (grant.partition().isEmpty()) {
      return Map.of();
    }
    if (grant.on().kind() != Securable.Kind.TABLE
        || grant.on().equals(Securable.AUDIT_LOG)
        || (grant.privilege() != Privilege.SELECT && grant.privilege() != Privilege.MODIFY)) {
      throw invalid("Only SELECT and MODIFY on a table can be limited to partitions");
    }
    Table table = Securables.table(transaction, grant.on()).definition();
    if (table.kind() == Table.Kind.VIRTUAL_VIEW) {
      throw invalid("A grant on view " + table.name() + " cannot be limited to partitions");
    }
    Map<String, String> values = new TreeMap<>();
    grant
        .partition()
        .forEach(
            (name, value) -> {
              Column key =
                  table.partitionKeys().stream()
                      .filter(column -> column.name().equalsIgnoreCase(name))
                      .findFirst()
                      .orElseThrow(
                          () -> invalid("Table " + table.name() + " has no partition key " + name));
              if (value.isEmpty()
                  || value.length() > MAX_VALUE_LENGTH
                  || (!value.equals(Partition.NULL_VALUE)
                      && KeyType.of(key).parse(value) == null)) {
                throw invalid(
                    "'"
                        + value
                        + "' is no value of partition key "
                        + name
                        + ", of type "
                        + key.typeName());
              }
              values.put(key.name(), value);
            });
    return values;
  }

  private static ForagerException invalid(String message) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
