package io.forager.metastore.internal.access;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Finds principals by the names that statements give. */
public final class Directory {
  private Directory() {}

  public static Principal get(Transaction transaction, String name) {
    return new PrincipalRows(transaction)
        .find(name)
        .orElseThrow(() -> missing("user, group or service principal", name));
  }

  public static Principal get(Transaction transaction, Principal.Kind kind, String name) {
    return new PrincipalRows(transaction)
        .find(name)
        .filter(principal -> principal.kind() == kind)
        .orElseThrow(() -> missing(kind.words(), name));
  }

  /** The groups among some ids, in name order. */
  public static List<Principal> groups(Transaction transaction, Set<Long> ids) {
    PrincipalRows principals = new PrincipalRows(transaction);
    return ids.stream()
        .flatMap(id -> principals.find(id).stream())
        .filter(principal -> principal.kind() == Principal.Kind.GROUP)
        .sorted(Comparator.comparing(group -> PrincipalRows.fold(group.name())))
        .toList();
  }

  private static ForagerException missing(String kind, String name) {
    return new ForagerException(
        ErrorCode.OBJECT_NOT_FOUND, "There is no " + kind + " named " + name);
  }
}
