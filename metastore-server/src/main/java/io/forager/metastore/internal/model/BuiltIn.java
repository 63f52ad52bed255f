package io.forager.metastore.internal.model;

import io.forager.catalog.access.Principal;

/** The ids of the principals that every metastore has. */
public final class BuiltIn {
  public static final long ADMIN = -1;
  public static final long EVERYONE = -2;
  public static final long WORKSPACE_ADMINS = -3;
  public static final long METASTORE_ADMINS = -4;

  private BuiltIn() {}

  public static boolean includes(Principal principal) {
    return principal.id() < 0;
  }
}
