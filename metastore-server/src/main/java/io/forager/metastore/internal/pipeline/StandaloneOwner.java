package io.forager.metastore.internal.pipeline;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.access.Securable;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.DatasetAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A standalone dataset has its pipeline's owner, so to transfer the one is to transfer the other.
 */
public final class StandaloneOwner {
  private StandaloneOwner() {}

  /** Returns false, and does nothing, for any other securable. */
  public static boolean change(Transaction transaction, Securable securable, String principal) {
    if (securable.kind() != Securable.Kind.TABLE) {
      return false;
    }
    List<String> name = securable.name();
    Optional<StoredPipeline> pipeline =
        transaction
            .tables()
            .find(new DatabaseName(name.get(0), name.get(1)).table(name.get(2)))
            .filter(table -> Authorizer.of(transaction).sees(Target.table(table)))
            .flatMap(table -> DatasetAccess.pipelineOf(transaction, table))
            .flatMap(new PipelineRows(transaction)::find)
            .filter(found -> found.standalone() != null);
    pipeline.ifPresent(
        found ->
            new Sharing(transaction)
                .share(found.id(), Map.of(principal, PipelineGrant.Level.IS_OWNER), false));
    return pipeline.isPresent();
  }
}
