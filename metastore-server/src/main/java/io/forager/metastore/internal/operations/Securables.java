package io.forager.metastore.internal.operations;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.access.Directory;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.secret.ConnectionService;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;

/** Finds what a grant or transfer names, and changes its owner. */
public final class Securables {
  private Securables() {}

  /** The object must exist, and be one that the caller may see. */
  public static Target find(Transaction transaction, Securable securable) {
    List<String> name = securable.name();
    return switch (securable.kind()) {
      case METASTORE -> Target.METASTORE;
      case CATALOG -> Target.catalog(CatalogOperations.get(transaction, name.get(0)).name());
      case SCHEMA -> Target.schema(DatabaseOperations.get(transaction, database(securable)).name());
      case TABLE ->
          securable.equals(Securable.AUDIT_LOG)
              ? Target.AUDIT_LOG
              : Target.table(table(transaction, securable));
      case FUNCTION ->
          Target.function(
              database(securable),
              FunctionOperations.get(transaction, database(securable), name.get(2)).name());
      case EXTERNAL_LOCATION ->
          Target.location(LocationOperations.get(transaction, name.get(0)).name());
      case CONNECTION ->
          Target.connection(ConnectionService.visible(transaction, name.get(0)).name());
      case SERVICE_PRINCIPAL ->
          Target.servicePrincipal(
              Directory.get(transaction, Principal.Kind.SERVICE_PRINCIPAL, name.get(0)));
    };
  }

  /** Transfers an object, and shows that in its owner field if it has one. */
  public static void setOwner(Transaction transaction, Securable securable, String principal) {
    Target target = find(transaction, securable);
    if (target.equals(Target.METASTORE)
        || target.equals(Target.AUDIT_LOG)
        || securable.kind() == Securable.Kind.SERVICE_PRINCIPAL) {
      throw Rules.forbidden(securable + " has no owner");
    }
    switch (securable.kind()) {
      case SCHEMA ->
          DatabaseOperations.showOwner(
              transaction,
              database(securable),
              () -> Ownership.transfer(transaction, target, principal, false));
      case TABLE -> {
        StoredTable table = table(transaction, securable);
        TableAlteration.replace(
            transaction,
            table,
            table.definition().withOwner(AlterationRights.transfer(transaction, table, principal)));
      }
      case FUNCTION ->
          FunctionOperations.showOwner(
              transaction,
              database(securable),
              securable.name().get(2),
              () -> Ownership.transfer(transaction, target, principal, true));
      default -> Ownership.transfer(transaction, target, principal, false);
    }
  }

  static StoredTable table(Transaction transaction, Securable securable) {
    return TableOperations.visible(transaction, database(securable).table(securable.name().get(2)));
  }

  private static DatabaseName database(Securable securable) {
    return new DatabaseName(securable.name().get(0), securable.name().get(1));
  }
}
