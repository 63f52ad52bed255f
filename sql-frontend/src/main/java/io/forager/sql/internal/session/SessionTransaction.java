package io.forager.sql.internal.session;

import io.forager.catalog.Catalog;
import io.forager.catalog.CatalogTransaction;
import io.forager.catalog.internal.service.ServiceSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session's open transaction, if it has one. */
public final class SessionTransaction {
  private final Catalog committed;
  private volatile @Nullable CatalogTransaction open;
  private volatile boolean autoCommit = true;

  /** Whether the open transaction was begun by a statement other than BEGIN. */
  private boolean isImplicit;

  SessionTransaction(Catalog committed) {
    this.committed = committed;
  }

  /** The catalog as the session sees it. */
  public Catalog catalog() {
    CatalogTransaction transaction = open;
    return transaction == null ? committed : transaction;
  }

  public boolean isOpen() {
    return open != null;
  }

  public boolean isAutoCommit() {
    return autoCommit;
  }

  /** Turning it on commits, as in JDBC. */
  public void setAutoCommit(boolean on) {
    if (on && !autoCommit) {
      commit();
    }
    autoCommit = on;
  }

  /** A stock metastore has no transactions, and its statements take effect as they run. */
  public void beforeStatement() {
    if (!autoCommit && open == null && ServiceSource.isForager(committed)) {
      begin();
      isImplicit = true;
    }
  }

  public void begin() {
    if (!isImplicit) {
      open = catalog().begin();
    }
    isImplicit = false;
  }

  public void commit() {
    end().ifPresent(CatalogTransaction::commit);
  }

  public void rollback() {
    end().ifPresent(CatalogTransaction::rollback);
  }

  private Optional<CatalogTransaction> end() {
    Optional<CatalogTransaction> ended = Optional.ofNullable(open);
    open = null;
    isImplicit = false;
    return ended;
  }
}
