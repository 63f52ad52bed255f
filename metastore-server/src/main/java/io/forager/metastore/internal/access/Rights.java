package io.forager.metastore.internal.access;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.model.BuiltIn;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.TokenRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Whose grants count for a caller.
 *
 * @param principal {@link AccessList#NOBODY} for a name that is merely claimed
 * @param ids the principal and all of its groups
 */
public record Rights(long principal, Set<Long> ids) {
  private static final Rights NONE = new Rights(AccessList.NOBODY, Set.of());

  /** Fails if the sign-in has been revoked, so that this holds for open sessions too. */
  static Rights of(Transaction transaction) {
    Caller caller = transaction.caller();
    Rights own = ofSignIn(transaction);
    return caller.definer() == null
        ? own
        : new PrincipalRows(transaction)
            .find(caller.definer())
            .map(owner -> of(transaction, owner.id()))
            .orElse(NONE);
  }

  /** The rights of a principal who is not there to show any external groups. */
  public static Rights of(Transaction transaction, long principal) {
    return principal == AccessList.NOBODY
        ? NONE
        : new Rights(
            principal,
            new PrincipalRows(transaction)
                .withGroups(Set.copyOf(List.of(principal, BuiltIn.EVERYONE))));
  }

  /** The caller's own, whichever view it is reading. */
  public static Rights ofSignIn(Transaction transaction) {
    Caller.SignIn signIn = transaction.caller().signIn();
    if (signIn == null) {
      return NONE;
    }
    PrincipalRows principals = new PrincipalRows(transaction);
    if (principals.find(signIn.principal()).filter(Principal::active).isEmpty()
        || (signIn.token() != 0 && new TokenRows(transaction).find(signIn.token()).isEmpty())) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED,
          "The sign-in of "
              + transaction.caller().name()
              + " has expired or been revoked; sign in again");
    }
    Set<Long> direct = new HashSet<>(List.of(signIn.principal(), BuiltIn.EVERYONE));
    for (String name : signIn.externalGroups()) {
      // A Unix group that happens to be called "admins" makes no one an admin here.
      principals
          .find(name)
          .filter(group -> group.kind() == Principal.Kind.GROUP && !BuiltIn.includes(group))
          .ifPresent(group -> direct.add(group.id()));
    }
    return new Rights(signIn.principal(), principals.withGroups(direct));
  }

  public boolean includes(long id) {
    return ids.contains(id);
  }

  public boolean isMetastoreAdmin() {
    return includes(BuiltIn.METASTORE_ADMINS);
  }

  public boolean isWorkspaceAdmin() {
    return includes(BuiltIn.WORKSPACE_ADMINS);
  }
}
