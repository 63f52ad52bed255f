package io.forager.metastore.internal.service;

import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.Transaction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Whom a service acts for, and its way to the store. */
public record Requester(Metastore metastore, Caller caller) {
  public <T> T read(Function<Transaction, T> work) {
    return metastore.store().read(caller, work);
  }

  public <T> T write(Function<Transaction, T> work) {
    return metastore.store().write(caller, work);
  }

  public void change(Consumer<Transaction> work) {
    metastore.store().change(caller, work);
  }
}
