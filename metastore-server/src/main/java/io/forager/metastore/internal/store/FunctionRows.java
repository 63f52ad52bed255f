package io.forager.metastore.internal.store;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.FunctionDefinition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Functions, as one transaction sees them. Lists are in name order. */
public final class FunctionRows {
  private record Key(DatabaseName database, String name) {}

  private static final String IN_DATABASE = "catalogName == :catalog && databaseName == :database";
  private static final String NAMED = IN_DATABASE + " && name == :name";

  private final Transaction transaction;

  FunctionRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public List<FunctionDefinition> inCatalog(String catalog) {
    return select("catalogName == :catalog", catalog);
  }

  public List<FunctionDefinition> inDatabase(DatabaseName database) {
    return select(IN_DATABASE, database.catalog(), database.name());
  }

  public Optional<FunctionDefinition> find(DatabaseName database, String name) {
    // Each query of a table that has a row filter or mask asks for its functions.
    AccessCache cache = AccessCache.of(transaction);
    Key key = new Key(database, name);
    FunctionDefinition known = cache.get(key);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<FunctionDefinition> found =
        select(NAMED, database.catalog(), database.name(), name).stream().findFirst();
    found.ifPresent(function -> cache.put(key, function));
    return found;
  }

  private List<FunctionDefinition> select(String filter, Object... parameters) {
    return transaction
        .entities()
        .find(transaction.sql(), FunctionEntity.class, filter, FunctionEntity::function, parameters)
        .stream()
        .sorted(Comparator.comparing(FunctionDefinition::name))
        .toList();
  }

  public void insert(FunctionDefinition function) {
    transaction
        .entities()
        .insert(transaction.changing(), new FunctionEntity(transaction.nextId(), function));
  }

  public void delete(FunctionDefinition function) {
    transaction
        .entities()
        .delete(
            transaction.changing(),
            FunctionEntity.class,
            NAMED,
            function.database().catalog(),
            function.database().name(),
            function.name());
  }
}
