package io.forager.catalog;

/**
 * A catalog whose changes only it sees until they are committed, all as one. It holds no lock and
 * no connection, so one that is never committed costs nothing and changes nothing.
 *
 * <pre>{@code
 * try (CatalogTransaction transaction = catalog.begin()) {
 *   transaction.dropTable(old, false);
 *   transaction.alterTable(fresh.name(), fresh.withName(old), false);
 *   transaction.commit();
 * }
 * }</pre>
 */
public interface CatalogTransaction extends Catalog {
  /**
   * Makes all the changes, and ends the transaction. If another has changed a table or database
   * that this one changes, since this one first used it, it makes none and fails with {@link
   * ErrorCode#CONFLICT}.
   */
  void commit();

  /** Ends the transaction, and discards its changes. */
  void rollback();

  /** Rolls back unless the transaction has ended. The catalog that began it stays open. */
  @Override
  void close();

  @Override
  default CatalogTransaction begin() {
    throw new ForagerException(ErrorCode.INVALID_OPERATION, "A transaction is already open");
  }
}
