package io.forager.catalog.access;

import java.util.Locale;

/**
 * A user, group or service principal. They share one set of names, in which case is ignored.
 *
 * @param active false if it may not sign in
 */
public record Principal(long id, String name, Kind kind, boolean active) {
  /** The user that a home's owner acts as. */
  public static final String ADMIN = "admin";

  /** The group that holds every principal. */
  public static final String EVERYONE = "users";

  public static final String WORKSPACE_ADMINS = "admins";
  public static final String METASTORE_ADMINS = "metastore_admins";

  /** What a principal is. */
  public enum Kind {
    USER,
    GROUP,
    SERVICE_PRINCIPAL;

    /** As a sentence writes it. */
    public String words() {
      return name().replace('_', ' ').toLowerCase(Locale.ROOT);
    }
  }
}
