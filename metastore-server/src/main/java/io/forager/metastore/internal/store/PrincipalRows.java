package io.forager.metastore.internal.store;

import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Principals, their groups and their passwords' hashes, as one transaction sees them. */
public final class PrincipalRows {
  private static final String SELECT =
      "SELECT id, name, kind, active, display_name, external_id FROM forager_principals ";

  private record Id(long id) {}

  private record Name(String folded) {}

  private record GroupsOf(Set<Long> members) {}

  private final Transaction transaction;

  public PrincipalRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public Optional<Principal> find(long id) {
    return AccessCache.remembered(
        transaction, new Id(id), () -> select("WHERE id = ?", id).stream().findFirst());
  }

  public Optional<Principal> find(String name) {
    String folded = fold(name);
    return isValidName(name)
        ? AccessCache.remembered(
            transaction,
            new Name(folded),
            () -> select("WHERE folded_name = ?", folded).stream().findFirst())
        : Optional.empty();
  }

  /** In name order. */
  public List<Principal> all(Principal.Kind kind) {
    return select("WHERE kind = ? ORDER BY folded_name", kind.name());
  }

  /** In name order. */
  public List<Principal> members(long group) {
    return select(
        "JOIN forager_members ON member_id = id WHERE group_id = ? ORDER BY folded_name", group);
  }

  /** These principals, and every group that holds one of them at any depth. */
  public Set<Long> withGroups(Set<Long> members) {
    return AccessCache.remembered(
        transaction,
        new GroupsOf(members),
        () -> {
          Set<Long> all = new HashSet<>(members);
          for (Collection<Long> added = members; !added.isEmpty(); ) {
            added =
                transaction
                    .sql()
                    .queryIn(
                        "SELECT group_id FROM forager_members WHERE member_id IN (%s)",
                        added, row -> row.getLong(1))
                    .stream()
                    .filter(all::add)
                    .toList();
          }
          return Set.copyOf(all);
        });
  }

  /** In name order. */
  public List<Principals.Profile> profiles(Principal.Kind kind) {
    return selectProfiles("WHERE kind = ? ORDER BY folded_name", kind.name());
  }

  public Optional<Principals.Profile> profile(long id) {
    return selectProfiles("WHERE id = ?", id).stream().findFirst();
  }

  public void setProfile(long id, @Nullable String displayName, @Nullable String externalId) {
    transaction
        .changing()
        .batch(
            "UPDATE forager_principals SET display_name = ?, external_id = ? WHERE id = ?",
            List.of(id),
            each -> Arrays.<@Nullable Object>asList(displayName, externalId, each));
  }

  public Optional<String> passwordHash(long id) {
    return transaction
        .sql()
        .query(
            "SELECT password FROM forager_principals WHERE id = ? AND password IS NOT NULL",
            row -> row.getString(1),
            id)
        .stream()
        .findFirst();
  }

  public boolean hasPasswords() {
    return !transaction
        .sql()
        .query(
            "SELECT id FROM forager_principals WHERE password IS NOT NULL LIMIT 1",
            row -> row.getLong(1))
        .isEmpty();
  }

  public Principal insert(Principal.Kind kind, String name) {
    long id = transaction.nextId();
    change(
        "INSERT INTO forager_principals (id, folded_name, name, kind, active) VALUES (?, ?, ?, ?, 1)",
        id,
        fold(name),
        name,
        kind.name());
    return new Principal(id, name, kind, true);
  }

  public void setActive(long id, boolean active) {
    change("UPDATE forager_principals SET active = ? WHERE id = ?", active ? 1 : 0, id);
  }

  public void setPasswordHash(long id, @Nullable String hash) {
    transaction
        .changing()
        .batch(
            "UPDATE forager_principals SET password = ? WHERE id = ?",
            List.of(id),
            each -> Arrays.<@Nullable Object>asList(hash, each));
  }

  public void delete(long id) {
    transaction
        .changing()
        .update("DELETE FROM forager_members WHERE member_id = ? OR group_id = ?", id, id);
    transaction.changing().update("DELETE FROM forager_access_tokens WHERE principal_id = ?", id);
    change("DELETE FROM forager_principals WHERE id = ?", id);
  }

  public void setMember(long group, long member, boolean belongs) {
    transaction
        .changing()
        .update("DELETE FROM forager_members WHERE member_id = ? AND group_id = ?", member, group);
    if (belongs) {
      transaction
          .changing()
          .update("INSERT INTO forager_members (member_id, group_id) VALUES (?, ?)", member, group);
    }
    AccessRows.logChange(transaction);
  }

  /** At most 255 characters, with no control character, and no white space at either end. */
  public static boolean isValidName(String name) {
    return !name.isEmpty()
        && fold(name).length() <= 255
        && name.strip().equals(name)
        && name.chars().noneMatch(Character::isISOControl);
  }

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private void change(String statement, Object... parameters) {
    transaction.changing().update(statement, parameters);
    AccessRows.logChange(transaction);
  }

  private List<Principal> select(String rest, Object... parameters) {
    return selectProfiles(rest, parameters).stream().map(Principals.Profile::principal).toList();
  }

  private List<Principals.Profile> selectProfiles(String rest, Object... parameters) {
    return transaction
        .sql()
        .query(
            SELECT + rest,
            row ->
                new Principals.Profile(
                    new Principal(
                        row.getLong(1),
                        row.getString(2),
                        Principal.Kind.valueOf(row.getString(3)),
                        row.getInt(4) != 0),
                    row.getString(5),
                    row.getString(6)),
            parameters);
  }
}
