package io.forager.metastore.internal.access;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a transaction's caller may do, for every interface. It reads principals and grants
 * from memory that follows the event log, so a revoke holds from the next request on any server.
 *
 * <p>An {@code action} names the operation in the audit log. Each {@code require} method records a
 * refusal, and in a transaction that writes also what it allows.
 */
public final class Authorizer {
  /** The action of looking an object up. */
  public static final String DESCRIBE = "DESCRIBE";

  private final Transaction transaction;
  private final AccessRows lists;
  private final Rights rights;
  private final Set<String> guarded;

  private Authorizer(Transaction transaction, Rights rights) {
    this.transaction = transaction;
    this.lists = new AccessRows(transaction);
    this.rights = rights;
    this.guarded = lists.guarded();
  }

  public static Authorizer of(Transaction transaction) {
    return new Authorizer(transaction, Rights.of(transaction));
  }

  /** What another principal may do. */
  static Authorizer forPrincipal(Transaction transaction, long principal) {
    return new Authorizer(transaction, Rights.of(transaction, principal));
  }

  public Rights rights() {
    return rights;
  }

  /** False where anyone may do anything but grant. */
  public boolean isGoverned(Target target) {
    return !target.outermost().key().equals(Target.HIVE.key())
        || guarded.contains(Target.HIVE.key())
        || guarded.contains(target.key());
  }

  /** Whether nothing at all is withheld in a catalog, which spares looking at each object. */
  public boolean allowsAllIn(String catalog) {
    return isUnrestricted() || (guarded.isEmpty() && catalog.equals(DatabaseName.DEFAULT_CATALOG));
  }

  /** Reads the grants of many tables at once, before they are asked about. */
  public void prepareFor(DatabaseName database, List<Long> tableIds) {
    boolean governed = isGoverned(Target.schema(database));
    lists.prefetch(
        tableIds.stream()
            .map(Target::tableKey)
            .filter(key -> governed || guarded.contains(key))
            .toList());
  }

  /** Whether the caller may use a privilege on all of an object. */
  public boolean may(Privilege privilege, Target target) {
    return isFree(target) || (barrier(target) == null && holds(privilege, target));
  }

  /** Whether the caller may know of an object and read its definition. */
  public boolean sees(Target target) {
    if (isFree(target) || manages(target)) {
      return true;
    }
    return switch (target.kind()) {
      case CATALOG, SCHEMA -> may(leastPrivilege(target), target);
      default ->
          barrier(target) == null
              && entries(target).anyMatch(entry -> entry.privilege().appliesTo(target.kind()));
    };
  }

  /** Whether the caller may grant on an object. Even in an open catalog, not anyone may. */
  public boolean manages(Target target) {
    return isUnrestricted()
        || rights.isMetastoreAdmin()
        || target.lineage().anyMatch(held -> owns(held) && barrier(held) == null)
        || (barrier(target) == null && holds(Privilege.MANAGE, target));
  }

  public boolean owns(Target target) {
    return rights.includes(lists.get(target.key()).owner());
  }

  public void requireVisible(Target target) {
    if (!sees(target)) {
      throw denial(DESCRIBE, leastPrivilege(target), target);
    }
  }

  /** Requires all the privileges, and the USE privileges on the way to the object. */
  public void require(String action, Target target, Privilege... privileges) {
    check(action, target, privileges);
    allow(action, target);
  }

  /** The same, for a further condition of an action that is already recorded. */
  public void check(String action, Target target, Privilege... privileges) {
    for (Privilege privilege : privileges) {
      if (!may(privilege, target)) {
        throw denial(action, privilege, target);
      }
    }
  }

  /**
   * Requires the right to make a function a filter or mask. An open one then starts to run with its
   * owner's rights, so that anyone may call it is not enough.
   */
  public void checkAttachment(String action, Target function) {
    boolean hasOwner = lists.get(function.key()).owner() != AccessList.NOBODY;
    if (!may(Privilege.EXECUTE, function)
        || (hasOwner && !isUnrestricted() && !holds(Privilege.EXECUTE, function))) {
      throw denial(action, Privilege.EXECUTE, function);
    }
  }

  /** Requires what it takes to make an object in a catalog or schema. */
  public void requireCreation(
      String action, Privilege privilege, Target container, Securable made) {
    if (!may(leastPrivilege(container), container)) {
      throw denial(action, leastPrivilege(container), container);
    }
    if (!may(privilege, container)) {
      throw denial(action, privilege, container);
    }
    Audit.change(transaction, action, made, "");
  }

  /** Requires what it takes to drop or rename an object, which anyone may do to an open one. */
  public void requireManage(String action, Target target) {
    if (!isFree(target) && !manages(target)) {
      throw denial(action, Privilege.MANAGE, target);
    }
    allow(action, target);
  }

  /** Requires what it takes to grant on an object or to transfer it. */
  public void requireGrantor(String action, Target target, String detail) {
    if (!manages(target)) {
      throw denial(action, Privilege.MANAGE, target);
    }
    Audit.change(transaction, action, target.securable(), detail);
  }

  /** Requires what it takes to change a text that runs with its owner's rights. */
  public void requireOwner(String action, Target target) {
    if (!isFree(target) && (barrier(target) != null || !owns(target))) {
      throw denial(action, "ownership", target);
    }
    allow(action, target);
  }

  public void requireMetastoreAdmin(String action, Securable object) {
    if (!isUnrestricted() && !rights.isMetastoreAdmin()) {
      throw Audit.refusal(
          transaction, action, object, "is not in group " + Principal.METASTORE_ADMINS);
    }
    Audit.change(transaction, action, object, "");
  }

  /** The partitions that grants give a privilege on, where the caller lacks it on the whole. */
  List<Map<String, String>> partitionsWith(Privilege privilege, Target table) {
    return barrier(table) != null
        ? List.of()
        : entries(table)
            .filter(entry -> entry.privilege().includes(privilege))
            .map(AccessList.Entry::partition)
            .toList();
  }

  /** Records a refusal, and returns the error, which names the first privilege that is missing. */
  public ForagerException denial(String action, Privilege missing, Target target) {
    return denial(action, missing.words(), target);
  }

  private ForagerException denial(String action, String missing, Target target) {
    Target barrier = barrier(target);
    String lack = missing + " on " + target.securable();
    if (barrier != null) {
      String entry = leastPrivilege(barrier).words() + " on " + barrier.securable();
      lack = lacksAlso(missing, target) ? entry + ", and " + lack : entry;
    }
    return Audit.refusal(transaction, action, target.securable(), "lacks " + lack);
  }

  private boolean lacksAlso(String missing, Target target) {
    return Stream.of(Privilege.values())
            .noneMatch(privilege -> privilege.words().equals(missing) && holds(privilege, target))
        && !owns(target);
  }

  private void allow(String action, Target target) {
    Audit.change(transaction, action, target.securable(), "");
  }

  private boolean isUnrestricted() {
    return transaction.caller().isUnrestricted();
  }

  private boolean isFree(Target target) {
    return !isGoverned(target) || isUnrestricted();
  }

  /** The outermost catalog or schema around an object that the caller may not use. */
  private @Nullable Target barrier(Target target) {
    Target parent = target.parent();
    if (parent == null) {
      return null;
    }
    Target outer = barrier(parent);
    return outer != null
        ? outer
        : isFree(parent) || holds(leastPrivilege(parent), parent) ? null : parent;
  }

  /** Admins stand in for the owner of the metastore and of its audit log. */
  private boolean holds(Privilege privilege, Target target) {
    return owns(target)
        || (rights.isMetastoreAdmin()
            && (target.equals(Target.METASTORE) || target.equals(Target.AUDIT_LOG)))
        || entries(target)
            .anyMatch(
                entry -> entry.partition().isEmpty() && entry.privilege().includes(privilege));
  }

  /** The caller's grants on an object and on those that hold it. */
  private Stream<AccessList.Entry> entries(Target target) {
    return target
        .lineage()
        .flatMap(held -> lists.get(held.key()).entries().stream())
        .filter(entry -> rights.includes(entry.principal()));
  }

  private static Privilege leastPrivilege(Target target) {
    return switch (target.kind()) {
      case METASTORE -> Privilege.CREATE_CATALOG;
      case CATALOG -> Privilege.USE_CATALOG;
      case SCHEMA -> Privilege.USE_SCHEMA;
      case TABLE -> Privilege.SELECT;
      case FUNCTION -> Privilege.EXECUTE;
      case EXTERNAL_LOCATION -> Privilege.READ_FILES;
      case SERVICE_PRINCIPAL -> Privilege.USE;
      case CONNECTION -> Privilege.USE_CONNECTION;
    };
  }
}
