package io.forager.metastore.internal.pipeline;

import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Owner;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Update;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.DatasetAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.CatalogOperations;
import io.forager.metastore.internal.operations.DatabaseOperations;
import io.forager.metastore.internal.operations.TableAlteration;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.DatasetRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables that a pipeline makes. */
final class Outputs {
  private static final String DECLARE = "UPDATE_DATASET";

  private Outputs() {}

  /** Those that exist, with any that its sources no longer define. */
  static List<StoredTable> of(Transaction transaction, String pipelineId) {
    return new DatasetRows(transaction)
        .all(pipelineId).stream()
            .flatMap(dataset -> own(transaction, pipelineId, dataset.table(pipelineId)).stream())
            .toList();
  }

  static Optional<StoredTable> own(Transaction transaction, String pipelineId, TableName name) {
    return transaction
        .tables()
        .find(name)
        .filter(
            table -> DatasetAccess.pipelineOf(transaction, table).equals(Optional.of(pipelineId)));
  }

  /** Checks, as the run-as identity, that it may make each dataset, whether or not that exists. */
  static List<Dataset> declare(Transaction transaction, Update update, List<Dataset> graph) {
    Authorizer authorizer = Authorizer.of(transaction);
    DatasetRows rows = new DatasetRows(transaction);
    String id = DatasetAccess.running(transaction, update.id()).pipelineId();
    Map<TableName, Dataset> known = new HashMap<>();
    List<Dataset> stored = rows.graph(id);
    stored.forEach(dataset -> known.put(dataset.table(id), dataset));
    List<Dataset> declared = new ArrayList<>();
    for (Dataset dataset : graph) {
      TableName name = dataset.table(id);
      DatabaseName schema = name.database();
      if (transaction.databases().find(schema).isPresent()) {
        authorizer.check(
            DECLARE,
            Target.schema(schema),
            Privilege.USE_SCHEMA,
            DatasetAccess.privilegeToCreate(dataset.kind()));
      } else if (update.request().validateOnly()) {
        CatalogOperations.get(transaction, schema.catalog());
        authorizer.check(
            DECLARE,
            Target.catalog(schema.catalog()),
            Privilege.USE_CATALOG,
            Privilege.CREATE_SCHEMA);
      } else {
        DatabaseOperations.create(transaction, Database.named(schema));
      }
      if (transaction.tables().find(name).isPresent() && own(transaction, id, name).isEmpty()) {
        throw DatasetAccess.notOwn(name);
      }
      declared.add(known.containsKey(name) ? dataset.with(known.get(name).refresh()) : dataset);
    }
    if (!update.request().validateOnly() && !declared.equals(stored)) {
      rows.setGraph(id, declared);
    }
    return declared;
  }

  static void transfer(Transaction transaction, String pipelineId, Principal owner) {
    for (StoredTable table : of(transaction, pipelineId)) {
      Target target = Target.table(table);
      new AccessRows(transaction).update(target.key(), list -> list.withOwner(owner.id()));
      TableAlteration.replace(
          transaction, table, table.definition().withOwner(Owner.user(owner.name())));
      Audit.change(
          transaction,
          "SET_OWNER",
          target.securable(),
          "to " + owner.name() + ", whom its pipeline now runs as");
    }
  }

  /** Leaves a dataset behind as an ordinary table. */
  static void release(Transaction transaction, StoredTable table) {
    Map<String, String> parameters = new HashMap<>(table.definition().parameters());
    parameters.remove(Dataset.Kind.PROPERTY);
    TableAlteration.replace(transaction, table, table.definition().withParameters(parameters));
    transaction.writes().deleteCheckpoints(table.id());
    DatasetAccess.release(transaction, table);
  }
}
