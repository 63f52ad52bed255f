package io.forager.jdbc.internal;

import io.forager.sql.Session;
import java.sql.DatabaseMetaData;

/** JDBC's listings for a server that has a session, but no JDBC connection. */
public final class SessionMetaData {
  private SessionMetaData() {}

  /** It shows what the session's caller may see, and has no connection or URL to give. */
  public static DatabaseMetaData of(Session session) {
    return MetaDataFacts.of(session, null, null);
  }
}
