package io.forager.metastore.internal.service;

import io.forager.catalog.TableName;
import io.forager.catalog.access.CallAccess;
import io.forager.catalog.internal.policy.Policy;
import io.forager.catalog.internal.policy.Protections;
import io.forager.metastore.internal.operations.PolicyOperations;
import io.forager.metastore.internal.operations.TableOperations;
import org.jspecify.annotations.Nullable;

/** Attaches row filters and masks, and hands them to the engines that apply them. */
record ProtectionService(Requester requester) implements Protections {
  @Override
  public void setFilter(TableName table, @Nullable Policy filter) {
    requester.change(transaction -> PolicyOperations.setFilter(transaction, table, filter));
  }

  @Override
  public void setMask(TableName table, String column, @Nullable Policy mask) {
    requester.change(transaction -> PolicyOperations.setMask(transaction, table, column, mask));
  }

  @Override
  public @Nullable CallAccess attached(TableName table, TableName function) {
    return requester
        .read(transaction -> PolicyOperations.attached(transaction, table, function))
        .orElse(null);
  }

  @Override
  public void requireManager(TableName table) {
    requester.read(
        transaction -> {
          PolicyOperations.requireManager(
              transaction, TableOperations.get(transaction, table), "ALTER_TABLE");
          return true;
        });
  }
}
