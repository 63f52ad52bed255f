package io.forager.catalog.access;

import java.util.Map;

/**
 * One privilege of one principal.
 *
 * @param partition the values that some of a table's partition keys must have; empty for the whole
 */
public record Grant(
    String principal, Privilege privilege, Securable on, Map<String, String> partition) {
  public Grant(String principal, Privilege privilege, Securable on) {
    this(principal, privilege, on, Map.of());
  }
}
