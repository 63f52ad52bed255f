package io.forager.metastore.internal.service;

import io.forager.catalog.TableName;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.Commits;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.operations.WriteCommit;
import io.forager.metastore.internal.operations.WriteOperations;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers writers. */
record CommitService(Requester requester) implements Commits {
  @Override
  public Begun begin(TableName table) {
    return requester.write(transaction -> WriteOperations.begin(transaction, table));
  }

  @Override
  public Begun beginNew(Creation creation) {
    return requester.write(transaction -> WriteOperations.begin(transaction, creation));
  }

  @Override
  public void heartbeat(String id) {
    requester.change(transaction -> WriteOperations.heartbeat(transaction, id));
  }

  @Override
  public TurnReply takeTurn(String id, @Nullable List<String> partitions) {
    return requester.write(transaction -> WriteOperations.takeTurn(transaction, id, partitions));
  }

  @Override
  public @Nullable CommitRecord commit(String id, long version, Changes changes) {
    return requester
        .write(
            transaction ->
                Optional.ofNullable(WriteCommit.commit(transaction, id, version, changes)))
        .orElse(null);
  }

  @Override
  public void finish(String id) {
    requester.change(transaction -> WriteOperations.finish(transaction, id));
  }

  @Override
  public @Nullable CommitRecord abort(String id) {
    return requester
        .write(transaction -> Optional.ofNullable(WriteOperations.abort(transaction, id)))
        .orElse(null);
  }

  @Override
  public @Nullable String checkpoint(TableName table, String name) {
    return requester
        .read(
            transaction -> {
              StoredTable stored = TableOperations.get(transaction, table);
              Authorizer.of(transaction).check("SELECT", Target.table(stored), Privilege.SELECT);
              return transaction.writes().checkpoint(stored.id(), name);
            })
        .orElse(null);
  }

  @Override
  public String outputFolder(String location) {
    return requester.read(transaction -> WriteOperations.outputFolder(transaction, location));
  }

  @Override
  public String exportFolder(String location) {
    return requester.read(transaction -> WriteOperations.exportFolder(transaction, location));
  }
}
