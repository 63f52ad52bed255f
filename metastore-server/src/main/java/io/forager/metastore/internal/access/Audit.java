package io.forager.metastore.internal.access;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.AuditRecord;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.AuditLog;
import io.forager.metastore.internal.store.Transaction;

/**
 * Words the audit log's records, and the errors that go with refusals. No secret is passed here.
 */
public final class Audit {
  private static final int MAX_TEXT = 1000;

  private Audit() {}

  /** Records what a transaction does, if it is one that writes. */
  public static void change(
      Transaction transaction, String action, Securable object, String detail) {
    change(transaction, action, object.kind().words(), object.fullName(), detail);
  }

  public static void change(
      Transaction transaction, String action, String type, String name, String detail) {
    if (!transaction.isReadOnly() && transaction.caller().standing() != Caller.Standing.SYSTEM) {
      AuditLog.of(transaction)
          .addWithChange(
              transaction, record(transaction.caller(), action, type, name, true, detail));
    }
  }

  /** Records a read, even one within a transaction that is rolled back. */
  public static void read(Transaction transaction, String action, Securable object) {
    read(transaction, action, object.kind().words(), object.fullName(), "");
  }

  public static void read(
      Transaction transaction, String action, String type, String name, String detail) {
    AuditLog.of(transaction).add(record(transaction.caller(), action, type, name, true, detail));
  }

  public static ForagerException refusal(
      Transaction transaction, String action, Securable object, String reason) {
    return refusal(transaction, action, object.kind().words(), object.fullName(), reason);
  }

  /**
   * Records a refusal, and returns its error.
   *
   * @param reason the rest of a sentence that starts with the caller's name
   */
  public static ForagerException refusal(
      Transaction transaction, String action, String type, String name, String reason) {
    Caller caller = transaction.caller();
    String who =
        caller.definer() == null
            ? caller.name()
            : "the owner of a view or function, " + caller.definer() + ",";
    String message =
        who
            + " "
            + reason
            + (caller.isAuthenticated()
                ? ""
                : " (the name is only claimed: sign in to use grants)");
    AuditLog.of(transaction)
        .add(record(caller, action, type, name, false, "PERMISSION_DENIED: " + message));
    return new ForagerException(ErrorCode.PERMISSION_DENIED, "PERMISSION_DENIED: " + message);
  }

  static AuditRecord record(
      Caller caller, String action, String type, String name, boolean allowed, String detail) {
    String rights =
        caller.definer() == null || !allowed ? "" : " with the rights of " + caller.definer();
    return new AuditRecord(
        System.currentTimeMillis(),
        cut(caller.name()),
        caller.isAuthenticated(),
        action,
        type,
        cut(name),
        allowed,
        cut((detail + rights).strip()),
        1);
  }

  private static String cut(String text) {
    return text.length() <= MAX_TEXT ? text : text.substring(0, MAX_TEXT) + "...";
  }
}
