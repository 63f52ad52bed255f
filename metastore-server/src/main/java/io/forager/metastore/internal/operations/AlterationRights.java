package io.forager.metastore.internal.operations;

import io.forager.catalog.Owner;
import io.forager.catalog.Table;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.DatasetAccess;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.Transaction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What it takes to change a table's definition, by what the change is. */
final class AlterationRights {
  private static final String ACTION = "ALTER_TABLE";

  private AlterationRights() {}

  /** Authorizes all but a new location or owner. */
  static void require(Transaction transaction, StoredTable old, Table requested) {
    Authorizer authorizer = Authorizer.of(transaction);
    Target target = Target.table(old);
    Table before = old.definition();
    boolean renamed = !requested.name().equals(old.name());
    boolean changesSchema = !requested.name().database().equals(old.name().database());
    boolean relocated =
        requested.location() != null && !requested.location().equals(before.location());
    boolean transfers =
        requested.owner() != null
            && (before.owner() == null || !requested.owner().name().equals(before.owner().name()));
    boolean rewritesView =
        (isView(before) || isView(requested))
            && (changesSchema || !meaning(before).equals(meaning(requested)));
    if (rewritesView) {
      authorizer.requireOwner(ACTION, target);
    } else if (renamed
        || relocated
        || transfers
        || requested.kind() != before.kind()
        || isView(before)) {
      authorizer.requireManage(renamed ? "RENAME_TABLE" : ACTION, target);
    } else {
      new TableAccess(transaction, old).requireAlteration(ACTION);
    }
    PolicyOperations.checkAlteration(transaction, old, requested);
    DatasetAccess.checkAlteration(transaction, old, requested);
    if (changesSchema) {
      TableOperations.requireCreation(transaction, ACTION, requested);
    }
    if (rewritesView || relocated) {
      Ownership.rewritten(transaction, target);
    }
  }

  static Owner transfer(Transaction transaction, StoredTable table, String principal) {
    Owner owner =
        Ownership.transfer(transaction, Target.table(table), principal, isView(table.definition()));
    DatasetAccess.checkTransfer(transaction, table);
    new FileAccess(transaction, "SET_OWNER").requireForTransfer(table);
    return owner;
  }

  private static boolean isView(Table table) {
    return table.kind() == Table.Kind.VIRTUAL_VIEW || table.kind() == Table.Kind.MATERIALIZED_VIEW;
  }

  /** All that decides which rows a view gives. */
  private static List<?> meaning(Table view) {
    Map<String, String> parameters = new HashMap<>(view.parameters());
    parameters.remove(Rules.DDL_TIME);
    parameters.remove("comment");
    return Arrays.asList(view.kind(), view.view(), view.layout().columns(), parameters);
  }
}
