package io.forager.metastore.internal.access;

import io.forager.catalog.Owner;
import io.forager.catalog.access.Principal;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps track of authenticated owners. The owner fields of Hive's objects only show a name: in an
 * open catalog a client may write anything there.
 */
public final class Ownership {
  private static final String TRANSFER = "SET_OWNER";
  private static final String POLICY = "policy ";

  private Ownership() {}

  /** Makes the caller, if authenticated, the owner of what this transaction creates. */
  public static void created(Transaction transaction, Target target) {
    Caller caller = transaction.caller();
    if (caller.signIn() != null && !caller.importing()) {
      new AccessRows(transaction)
          .insert(target.key(), AccessList.EMPTY.withOwner(caller.signIn().principal()));
    }
  }

  /** The owner field of something new in a catalog or schema. */
  public static @Nullable Owner shown(
      Transaction transaction, Target container, @Nullable Owner claimed) {
    Caller caller = transaction.caller();
    return !caller.isUnrestricted() && Authorizer.of(transaction).isGoverned(container)
        ? Owner.user(caller.name())
        : claimed;
  }

  /**
   * Forgets the owner and grants of a table that cannot be brought back. One that was governed in
   * an open catalog keeps them, so that its events stay hidden; no other table will have its id.
   */
  public static void purged(Transaction transaction, StoredTable table) {
    AccessRows lists = new AccessRows(transaction);
    String key = Target.table(table).key();
    if (!lists.guarded().contains(key)) {
      lists.delete(key);
    }
  }

  /** Forgets the owner and grants of anything but a table. */
  public static void dropped(Transaction transaction, Target target) {
    new AccessRows(transaction).delete(target.key());
  }

  /** Takes a function's owner and grants along to its new name. */
  public static void renamed(Transaction transaction, Target from, Target to) {
    AccessRows lists = new AccessRows(transaction);
    AccessList list = lists.get(from.key());
    lists.delete(from.key());
    if (!list.equals(AccessList.EMPTY)) {
      lists.insert(to.key(), list);
    }
  }

  /**
   * Anyone may change an open object. Its owner's rights must not pass to what another wrote, so it
   * then has no owner.
   */
  public static void rewritten(Transaction transaction, Target target) {
    Authorizer authorizer = Authorizer.of(transaction);
    if ((!authorizer.isGoverned(target) && !authorizer.owns(target))
        || transaction.caller().importing()) {
      new AccessRows(transaction).update(target.key(), list -> list.withOwner(AccessList.NOBODY));
    }
  }

  /**
   * The owner field after a client's alteration. Only where it is governed does a new name transfer
   * the object.
   */
  public static @Nullable Owner altered(
      Transaction transaction,
      Target target,
      @Nullable Owner present,
      @Nullable Owner requested,
      Function<String, Owner> transfer) {
    if (requested == null) {
      return present;
    }
    boolean transfers =
        (present == null || !requested.name().equals(present.name()))
            && !transaction.caller().isUnrestricted()
            && Authorizer.of(transaction).isGoverned(target);
    return transfers ? transfer.apply(requested.name()) : requested;
  }

  public static Optional<Principal> owner(Transaction transaction, Target target) {
    return new PrincipalRows(transaction)
        .find(new AccessRows(transaction).get(target.key()).owner());
  }

  /**
   * Gives an object to a principal, and returns its new owner field.
   *
   * @param runsAsOwner whether it is a view or function, which must not be handed another's rights
   */
  public static Owner transfer(
      Transaction transaction, Target target, String name, boolean runsAsOwner) {
    Authorizer authorizer = Authorizer.of(transaction);
    authorizer.requireGrantor(TRANSFER, target, "to " + name);
    Principal owner = Directory.get(transaction, name);
    Rights rights = authorizer.rights();
    if (runsAsOwner && !rights.isMetastoreAdmin() && !rights.includes(owner.id())) {
      throw Audit.refusal(
          transaction,
          TRANSFER,
          target.securable(),
          "is not in group "
              + Principal.METASTORE_ADMINS
              + ", so may give "
              + target.securable()
              + " only to themselves or to one of their groups");
    }
    new AccessRows(transaction).update(target.key(), list -> list.withOwner(owner.id()));
    return new Owner(
        owner.name(), owner.kind() == Principal.Kind.GROUP ? Owner.Kind.GROUP : Owner.Kind.USER);
  }

  /**
   * Makes a table and the functions of its row filter and masks governed wherever they live. Call
   * it with all of the table's functions after each change; with none, the table is released.
   */
  public static void guard(
      Transaction transaction, StoredTable table, Collection<Target> functions) {
    AccessRows lists = new AccessRows(transaction);
    String key = Target.table(table).key();
    Set<String> wanted =
        functions.stream().map(function -> POLICY + function.key()).collect(Collectors.toSet());
    Set<String> concerned = new TreeSet<>(wanted);
    lists.get(key).guards().stream()
        .filter(guard -> guard.startsWith(POLICY))
        .forEach(concerned::add);
    for (String guard : concerned) {
      lists.update(key, list -> list.withGuard(guard, wanted.contains(guard)));
      lists.update(
          guard.substring(POLICY.length()), list -> list.withGuard(key, wanted.contains(guard)));
    }
  }

  /** Releases the functions of a dropped table, which itself stays governed. */
  public static void releaseFunctions(Transaction transaction, StoredTable table) {
    guardFunctions(transaction, table, false);
  }

  /** Guards again the functions of a table that has been brought back. */
  public static void reattachFunctions(Transaction transaction, StoredTable table) {
    guardFunctions(transaction, table, true);
  }

  private static void guardFunctions(Transaction transaction, StoredTable table, boolean guarded) {
    AccessRows lists = new AccessRows(transaction);
    String key = Target.table(table).key();
    if (lists.guarded().contains(key)) {
      lists.get(key).guards().stream()
          .filter(guard -> guard.startsWith(POLICY))
          .forEach(
              guard ->
                  lists.update(
                      guard.substring(POLICY.length()), list -> list.withGuard(key, guarded)));
    }
  }

  static boolean hasPolicy(Transaction transaction, Target table) {
    AccessRows lists = new AccessRows(transaction);
    return lists.guarded().contains(table.key()) && !lists.get(table.key()).guards().isEmpty();
  }

  /** Whether a table's row filter or mask calls this function. */
  public static boolean isAttached(Transaction transaction, Target function) {
    return new AccessRows(transaction).guarded().contains(function.key());
  }
}
