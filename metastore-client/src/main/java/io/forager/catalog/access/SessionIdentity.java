package io.forager.catalog.access;

import java.util.Set;

/**
 * Who a catalog acts for.
 *
 * @param authenticated false for a name that is merely claimed, which confers nothing
 * @param trusted whether the reader can be relied on to apply row filters and masks
 * @param groups in lower case, with the groups that those belong to
 */
public record SessionIdentity(
    String name, boolean authenticated, boolean trusted, Set<String> groups) {}
