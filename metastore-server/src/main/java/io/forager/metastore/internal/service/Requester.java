package io.forager.metastore.internal.service;

import io.forager.catalog.Catalog;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.Transaction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Whom a call acts for, and its way to the store.
 *
 * @param joined the transaction that the call is part of; null if it runs its own
 */
public record Requester(Metastore metastore, Caller caller, @Nullable Transaction joined) {
  public Requester(Metastore metastore, Caller caller) {
    this(metastore, caller, null);
  }

  public <T> T read(Function<Transaction, T> work) {
    return joined == null ? metastore.store().read(caller, work) : work.apply(joined);
  }

  public <T> T write(Function<Transaction, T> work) {
    return joined == null ? metastore.store().write(caller, work) : work.apply(joined);
  }

  public void change(Consumer<Transaction> work) {
    write(
        transaction -> {
          work.accept(transaction);
          return true;
        });
  }

  /** Closing it leaves the metastore open. */
  public Catalog catalog() {
    return metastore.catalogFor(this);
  }
}
