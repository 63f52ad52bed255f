package io.forager.metastore.internal.service;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.CallAccess;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.ReadAccess;
import io.forager.catalog.access.SessionIdentity;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Directory;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Rights;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.FunctionOperations;
import io.forager.metastore.internal.operations.PartitionOperations;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers an engine that is about to touch data. */
final class PermissionService implements Permissions {
  private final Requester requester;

  PermissionService(Requester requester) {
    this.requester = requester;
  }

  @Override
  public SessionIdentity identity() {
    Caller caller = requester.caller();
    List<Principal> groups =
        requester.read(
            transaction -> Directory.groups(transaction, Rights.ofSignIn(transaction).ids()));
    Stream<String> external =
        caller.signIn() == null
            ? Stream.empty()
            : caller.signIn().externalGroups().stream()
                .filter(
                    name ->
                        !Set.of(Principal.WORKSPACE_ADMINS, Principal.METASTORE_ADMINS)
                            .contains(PrincipalRows.fold(name)));
    return new SessionIdentity(
        caller.name(),
        caller.isAuthenticated(),
        caller.isTrusted(),
        Stream.concat(groups.stream().map(Principal::name), external)
            .map(PrincipalRows::fold)
            .collect(Collectors.toSet()));
  }

  @Override
  public ReadAccess read(TableName name) {
    return requester.read(
        transaction -> {
          // Asked first, so that a refusal is audited as that of a read.
          transaction
              .tables()
              .find(name)
              .ifPresent(found -> PartitionOperations.readable(transaction, found));
          StoredTable table = TableOperations.get(transaction, name);
          TableAccess access = new TableAccess(transaction, table);
          access.requireRead();
          String definer =
              table.definition().kind() == Table.Kind.VIRTUAL_VIEW
                  ? definer(transaction, Target.table(table))
                  : null;
          return new ReadAccess(
              access.readsAll(), definer, definer == null ? null : table.definition());
        });
  }

  @Override
  public void write(TableName name) {
    requester.read(
        transaction -> {
          new TableAccess(transaction, TableOperations.get(transaction, name))
              .requireSomeWrite("WRITE");
          return true;
        });
  }

  @Override
  public CallAccess execute(DatabaseName database, String name) {
    return requester.read(
        transaction -> {
          FunctionDefinition function = FunctionOperations.get(transaction, database, name);
          Target target = Target.function(database, function.name());
          Authorizer.of(transaction).require("EXECUTE", target, Privilege.EXECUTE);
          String definer = definer(transaction, target);
          return definer == null ? CallAccess.AS_CALLER : new CallAccess(definer, function);
        });
  }

  @Override
  public void useTableFiles(TableName name, List<String> locations, boolean writing) {
    requester.read(
        transaction -> {
          new FileAccess(transaction, privilege(writing).name())
              .requireTablePaths(
                  TableOperations.get(transaction, name), locations, privilege(writing));
          return true;
        });
  }

  @Override
  public void usePaths(List<String> locations, boolean writing) {
    requester.read(
        transaction -> {
          new FileAccess(transaction, privilege(writing).name())
              .requirePaths(locations, privilege(writing));
          return true;
        });
  }

  /**
   * Anyone may read an open view, so it lends no rights. Nor does any to a remote reader, which
   * could use them for more than the view's text.
   */
  private static @Nullable String definer(Transaction transaction, Target target) {
    return transaction.caller().isTrusted() && Authorizer.of(transaction).isGoverned(target)
        ? Ownership.owner(transaction, target).map(Principal::name).orElse(null)
        : null;
  }

  private static Privilege privilege(boolean writing) {
    return writing ? Privilege.WRITE_FILES : Privilege.READ_FILES;
  }
}
