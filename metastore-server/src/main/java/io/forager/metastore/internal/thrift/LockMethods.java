package io.forager.metastore.internal.thrift;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.model.Lock;
import io.forager.metastore.internal.operations.LockOperations;
import io.forager.metastore.internal.store.Transaction;
import io.forager.shaded.hive.api.LockRequest;
import io.forager.shaded.hive.api.LockResponse;
import io.forager.shaded.hive.api.LockState;
import io.forager.shaded.hive.api.LockType;
import io.forager.shaded.hive.api.ShowLocksRequest;
import io.forager.shaded.hive.api.ShowLocksResponseElement;
import io.forager.shaded.hive.api.ThriftHiveMetastore.check_lock_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.heartbeat_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.lock_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.show_locks_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.unlock_args;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hive's methods on locks, outside any ACID transaction. */
final class LockMethods {
  private LockMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(lock_args.class, (session, call) -> lock(session, call.getRqst()));
    methods.on(
        check_lock_args.class,
        (session, call) ->
            session.write(
                transaction -> {
                  LockOperations.heartbeat(transaction, call.getRqst().getLockid());
                  return response(transaction, call.getRqst().getLockid());
                }));
    methods.on(
        unlock_args.class,
        (session, call) ->
            session.change(
                transaction -> LockOperations.release(transaction, call.getRqst().getLockid())));
    methods.on(
        heartbeat_args.class,
        (session, call) -> {
          refuseTransaction(call.getIds().getTxnid());
          return call.getIds().getLockid() == 0
              ? Reply.NOTHING
              : session.change(
                  transaction -> LockOperations.heartbeat(transaction, call.getIds().getLockid()));
        });
    methods.on(
        show_locks_args.class,
        (session, call) ->
            session.read(
                transaction ->
                    show(transaction, requireNonNullElse(call.getRqst(), new ShowLocksRequest()))));
  }

  private static Reply lock(Session session, LockRequest request) {
    refuseTransaction(request.getTxnid());
    List<Lock.Part> parts =
        request.getComponent().stream()
            .map(
                component ->
                    new Lock.Part(
                        Lock.Mode.valueOf(component.getType().name()),
                        component.getDbname().toLowerCase(Locale.ROOT),
                        component.isSetTablename()
                            ? component.getTablename().toLowerCase(Locale.ROOT)
                            : null,
                        component.getPartitionname()))
            .toList();
    return session.write(
        transaction ->
            response(
                transaction,
                LockOperations.request(
                    transaction,
                    parts,
                    request.getUser(),
                    request.getHostname(),
                    request.getAgentInfo())));
  }

  private static Reply response(Transaction transaction, long id) {
    return Reply.of(
        new LockResponse(
            id, LockOperations.isHeld(transaction, id) ? LockState.ACQUIRED : LockState.WAITING));
  }

  private static void refuseTransaction(long id) {
    if (id > 0) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "No such transaction " + id + ": Forager does not have Hive's ACID write protocol");
    }
  }

  private static Reply show(Transaction transaction, ShowLocksRequest wanted) {
    List<Lock> queue = LockOperations.queue(transaction);
    List<ShowLocksResponseElement> shown = new ArrayList<>();
    for (Lock lock : queue) {
      Optional<Lock> blocker = lock.blocker(queue);
      for (int i = 0; i < lock.parts().size(); i++) {
        Lock.Part part = lock.parts().get(i);
        if (matches(wanted.getDbname(), part.database())
            && matches(wanted.getTablename(), part.table())
            && matches(wanted.getPartname(), part.partition())
            && LockOperations.isVisible(transaction, part)) {
          ShowLocksResponseElement element =
              new ShowLocksResponseElement(
                  lock.id(),
                  part.database(),
                  blocker.isEmpty() ? LockState.ACQUIRED : LockState.WAITING,
                  LockType.valueOf(part.mode().name()),
                  lock.heartbeatMillis(),
                  lock.user(),
                  lock.host());
          element.setTablename(part.table());
          element.setPartname(part.partition());
          element.setAgentInfo(lock.agent());
          element.setTxnid(0);
          element.setLockIdInternal(i + 1L);
          blocker.ifPresentOrElse(
              first -> element.setBlockedByExtId(first.id()),
              () -> element.setAcquiredat(lock.requestedMillis()));
          shown.add(element);
        }
      }
    }
    return Reply.struct(Reply.structs(shown));
  }

  private static boolean matches(@Nullable String wanted, @Nullable String name) {
    return wanted == null || wanted.isEmpty() || wanted.equalsIgnoreCase(name);
  }
}
