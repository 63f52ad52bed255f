package io.forager.sql.internal.remote;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.catalog.secret.Connections;
import io.forager.catalog.secret.Redaction;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A database on the other side of a connection. */
public record RemoteDatabase(Connections.Login login, @Nullable String name) {
  /** Without a name, it is the one that the connection names, if any. */
  public RemoteDatabase {
    name = name == null ? login.options().get("database") : name;
  }

  Vendor vendor() {
    return login.type() == Connections.Type.POSTGRESQL ? new PostgreSql() : new MySql();
  }

  /** The driver's failure is left behind, since it may quote the user or the password. */
  ForagerException failure(SQLException cause) {
    Cancellation.check();
    Redaction redaction = new Redaction();
    login.hidden().forEach(value -> redaction.hide(value.getBytes(StandardCharsets.UTF_8)));
    return new ForagerException(
        ErrorCode.CONNECTION_FAILED,
        "Reading through connection "
            + login.connection()
            + " failed: "
            + redaction.apply(String.valueOf(cause.getMessage())));
  }
}
