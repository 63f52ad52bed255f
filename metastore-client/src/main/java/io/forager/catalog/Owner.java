package io.forager.catalog;

import java.io.Serializable;

/** Who a database or table belongs to. */
public record Owner(String name, Kind kind) implements Serializable {
  /** Hive's principal types. */
  public enum Kind {
    USER,
    ROLE,
    GROUP
  }

  public static Owner user(String name) {
    return new Owner(name, Kind.USER);
  }
}
