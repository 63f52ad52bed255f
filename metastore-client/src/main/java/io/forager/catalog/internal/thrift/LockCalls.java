package io.forager.catalog.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.commit.HiveLocks;
import io.forager.shaded.hive.api.CheckLockRequest;
import io.forager.shaded.hive.api.DataOperationType;
import io.forager.shaded.hive.api.LockComponent;
import io.forager.shaded.hive.api.LockLevel;
import io.forager.shaded.hive.api.LockRequest;
import io.forager.shaded.hive.api.LockState;
import io.forager.shaded.hive.api.LockType;
import io.forager.shaded.hive.api.UnlockRequest;
import io.forager.shaded.thrift.TException;
import java.util.List;

/** Hive's locks, over Thrift. */
record LockCalls(ConnectionPool pool) implements HiveLocks {

  @Override
  public long request(TableName table) {
    LockComponent component =
        new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, table.database().name());
    component.setTablename(table.name());
    component.setOperationType(DataOperationType.NO_TXN);
    LockRequest request =
        new LockRequest(List.of(component), ConnectionPool.localUser(), "forager");
    return call("lock " + table, connection -> connection.lock(request).getLockid());
  }

  @Override
  public boolean isHeld(long lock) {
    return call(
            "keep lock " + lock,
            connection -> connection.check_lock(new CheckLockRequest(lock)).getState())
        == LockState.ACQUIRED;
  }

  @Override
  public void release(long lock) {
    call(
        "release lock " + lock,
        connection -> {
          connection.unlock(new UnlockRequest(lock));
          return true;
        });
  }

  @Override
  public List<Partition> partitions(Table table, List<String> names) {
    return call(
        "list the partitions of " + table.name(),
        connection -> connection.partitionsByName(table, names));
  }

  private <T> T call(String action, ConnectionPool.Call<T> call) {
    try {
      return pool.write(call);
    } catch (TException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR, "The metastore cannot " + action + ": " + e.getMessage(), e);
    }
  }
}
