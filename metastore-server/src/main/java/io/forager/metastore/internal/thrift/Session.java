package io.forager.metastore.internal.thrift;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.store.Transaction;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection: who it is or claims to be, and the way to the store. */
final class Session {

  private final Metastore metastore;
  private final WireFormat format;
  private final @Nullable SignedIn signedIn;
  private Caller caller;

  Session(Metastore metastore, WireFormat format, @Nullable SignedIn signedIn) {
    this.signedIn = signedIn;
    this.caller = signedIn == null ? Caller.named("anonymous") : signedIn.caller();
    this.metastore = metastore;
    this.format = format;
  }

  Metastore metastore() {
    return metastore;
  }

  WireFormat format() {
    return format;
  }

  /** How the connection signed in, if it did. */
  @Nullable SignedIn signedIn() {
    return signedIn;
  }

  Caller caller() {
    return caller;
  }

  void become(Caller claimed) {
    caller = claimed;
  }

  <T> T read(Function<Transaction, T> work) {
    return metastore.store().read(caller, work);
  }

  <T> T write(Function<Transaction, T> work) {
    return metastore.store().write(caller, work);
  }

  Reply change(Consumer<Transaction> work) {
    metastore.store().change(caller, work);
    return Reply.NOTHING;
  }

  <T> T read(TableName table, BiFunction<Transaction, StoredTable, T> work) {
    return read(transaction -> work.apply(transaction, TableOperations.get(transaction, table)));
  }

  <T> T write(TableName table, BiFunction<Transaction, StoredTable, T> work) {
    return write(transaction -> work.apply(transaction, TableOperations.get(transaction, table)));
  }

  Reply change(TableName table, BiConsumer<Transaction, StoredTable> work) {
    return change(transaction -> work.accept(transaction, TableOperations.get(transaction, table)));
  }
}
