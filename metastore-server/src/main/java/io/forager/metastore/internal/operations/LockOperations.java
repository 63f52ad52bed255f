package io.forager.metastore.internal.operations;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.Lock;
import io.forager.metastore.internal.store.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hive's advisory locks. One whose holder stops sending heartbeats expires. */
public final class LockOperations {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

  private LockOperations() {}

  /**
   * Whether the caller may know of a lock on this. A lock may name a partition, so it takes SELECT.
   */
  public static boolean isVisible(Transaction transaction, Lock.Part part) {
    Target target = target(transaction, part);
    Authorizer authorizer = Authorizer.of(transaction);
    return target.securable().kind() == Securable.Kind.TABLE
        ? authorizer.may(Privilege.SELECT, target)
        : authorizer.sees(target);
  }

  /** Every lock, held or waiting, in order. */
  public static List<Lock> queue(Transaction transaction) {
    return transaction.locks().aliveSince(expiry(transaction));
  }

  /** Queues a request, and returns its id. */
  public static long request(
      Transaction transaction,
      List<Lock.Part> parts,
      String user,
      String host,
      @Nullable String agent) {
    parts.forEach(part -> authorize(transaction, part));
    transaction.locks().deleteSilentSince(expiry(transaction));
    Lock lock =
        new Lock(
            transaction.nextId(),
            parts,
            user,
            host,
            agent,
            transaction.millis(),
            transaction.millis());
    transaction.locks().insert(lock);
    return lock.id();
  }

  public static boolean isHeld(Transaction transaction, long id) {
    List<Lock> queue = queue(transaction);
    return queue.stream()
        .filter(lock -> lock.id() == id)
        .findFirst()
        .orElseThrow(() -> missing(id))
        .blocker(queue)
        .isEmpty();
  }

  public static void heartbeat(Transaction transaction, long id) {
    authorize(transaction, id);
    transaction.locks().deleteSilentSince(expiry(transaction));
    if (!transaction.locks().heartbeat(id, transaction.millis())) {
      throw missing(id);
    }
  }

  /** Releasing a lock that is gone is no error. */
  public static void release(Transaction transaction, long id) {
    authorize(transaction, id);
    transaction.locks().delete(id);
  }

  /** A lock's user is only claimed, so whoever could have taken it may keep or release it. */
  private static void authorize(Transaction transaction, long id) {
    if (!Authorizer.of(transaction).allowsAllIn(DatabaseName.DEFAULT_CATALOG)) {
      queue(transaction).stream()
          .filter(lock -> lock.id() == id)
          .flatMap(lock -> lock.parts().stream())
          .forEach(part -> authorize(transaction, part));
    }
  }

  private static void authorize(Transaction transaction, Lock.Part part) {
    Authorizer authorizer = Authorizer.of(transaction);
    if (authorizer.allowsAllIn(DatabaseName.DEFAULT_CATALOG)) {
      return;
    }
    Target target = target(transaction, part);
    authorizer.requireVisible(target);
    // An engine locks a table before it creates it.
    boolean blocksOthers =
        part.mode() != Lock.Mode.SHARED_READ
            && (part.table() == null || target.securable().kind() == Securable.Kind.TABLE);
    if (blocksOthers && !authorizer.manages(target)) {
      authorizer.check("LOCK", target, part.table() == null ? Privilege.MANAGE : Privilege.MODIFY);
    }
  }

  /** Hive's locks name no catalog. One on a table that does not exist counts as its database's. */
  private static Target target(Transaction transaction, Lock.Part part) {
    DatabaseName database = DatabaseName.of(part.database());
    return Optional.ofNullable(part.table())
        .flatMap(table -> transaction.tables().find(database.table(table)))
        .map(Target::table)
        .orElseGet(() -> Target.schema(database));
  }

  private static long expiry(Transaction transaction) {
    return transaction.millis()
        - transaction
            .settings()
            .duration("metastore.txn.timeout", "hive.txn.timeout")
            .orElse(DEFAULT_TIMEOUT)
            .toMillis();
  }

  private static ForagerException missing(long id) {
    return new ForagerException(
        ErrorCode.LOCK_NOT_FOUND,
        "No such lock " + id + ": it was released, or expired without a heartbeat");
  }
}
