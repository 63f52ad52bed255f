package io.forager.metastore.internal.model;

import io.forager.catalog.access.Privilege;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * An object's owner and grants. Principals go by their ids, which are never reused.
 *
 * @param owner {@link #NOBODY} unless an authenticated principal owns it
 * @param guards what makes it governed in an open catalog, besides a partition grant
 */
public record AccessList(long owner, List<Entry> entries, Set<String> guards) {
  public static final long NOBODY = 0;
  public static final AccessList EMPTY = new AccessList(NOBODY, List.of(), Set.of());

  /** A grant; {@code partition} is empty for the whole object. */
  public record Entry(long principal, Privilege privilege, Map<String, String> partition) {}

  public boolean isGuarded() {
    return !guards.isEmpty() || entries.stream().anyMatch(entry -> !entry.partition.isEmpty());
  }

  public AccessList withOwner(long changed) {
    return new AccessList(changed, entries, guards);
  }

  public AccessList withEntries(Collection<Entry> changed) {
    return new AccessList(owner, List.copyOf(changed), guards);
  }

  public AccessList withGuard(String guard, boolean present) {
    Set<String> changed = new TreeSet<>(guards);
    if (present) {
      changed.add(guard);
    } else {
      changed.remove(guard);
    }
    return new AccessList(owner, entries, changed);
  }
}
