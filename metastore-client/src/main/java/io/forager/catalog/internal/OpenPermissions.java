package io.forager.catalog.internal;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.catalog.access.CallAccess;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.access.ReadAccess;
import io.forager.catalog.access.SessionIdentity;
import java.util.List;
import java.util.Set;

/** A stock metastore's answers: it knows no grants, and leaves the files to their permissions. */
public final class OpenPermissions implements Permissions {
  private final String user;

  public OpenPermissions(String user) {
    this.user = user;
  }

  @Override
  public SessionIdentity identity() {
    return new SessionIdentity(user, false, false, Set.of());
  }

  @Override
  public ReadAccess read(TableName table) {
    return ReadAccess.EVERYTHING;
  }

  @Override
  public void write(TableName table) {}

  @Override
  public CallAccess execute(DatabaseName database, String function) {
    return CallAccess.AS_CALLER;
  }

  @Override
  public void useTableFiles(TableName table, List<String> locations, boolean writing) {}

  @Override
  public void usePaths(List<String> locations, boolean writing) {}
}
