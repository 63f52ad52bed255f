package io.forager.metastore.internal.service;

import io.forager.catalog.History;
import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.access.Principals;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.commit.Snapshots;
import io.forager.catalog.internal.pipeline.DatasetStatements;
import io.forager.catalog.internal.policy.Protections;
import io.forager.catalog.internal.transaction.Transactions;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.secret.Connections;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.internal.pipeline.DatasetStatementService;
import io.forager.metastore.internal.pipeline.PipelineService;
import io.forager.metastore.internal.pipeline.SourceFileService;
import io.forager.metastore.internal.secret.ConnectionService;
import io.forager.metastore.internal.secret.SecretService;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Forager's own operations: each service's interface, and its one implementation. */
public final class Services {
  private static final Map<Class<?>, Function<Requester, ?>> ALL = new HashMap<>();

  static {
    add(Commits.class, CommitService::new);
    add(Pipelines.class, PipelineService::new);
    add(SourceFiles.class, SourceFileService::new);
    add(DatasetStatements.class, DatasetStatementService::new);
    add(Snapshots.class, SnapshotService::new);
    add(History.class, HistoryService::new);
    add(Transactions.class, TransactionService::new);
    add(Protections.class, ProtectionService::new);
    add(Permissions.class, PermissionService::new);
    add(Principals.class, PrincipalService::new);
    add(Governance.class, GovernanceService::new);
    add(Secrets.class, SecretService::new);
    add(Connections.class, ConnectionService::new);
  }

  private Services() {}

  private static <T> void add(Class<T> type, Function<Requester, T> implementation) {
    ALL.put(type, implementation);
  }

  public static Set<Class<?>> interfaces() {
    return Collections.unmodifiableSet(ALL.keySet());
  }

  public static <T> T of(Class<T> type, Requester requester) {
    return type.cast(Objects.requireNonNull(ALL.get(type), type.getName()).apply(requester));
  }
}
