package io.forager.metastore.internal.service;

import io.forager.catalog.access.AuditRecord;
import io.forager.catalog.access.ExternalLocation;
import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.CatalogDefinition;
import io.forager.metastore.internal.operations.CatalogOperations;
import io.forager.metastore.internal.operations.GrantOperations;
import io.forager.metastore.internal.operations.LocationOperations;
import io.forager.metastore.internal.operations.Securables;
import io.forager.metastore.internal.pipeline.StandaloneOwner;
import io.forager.metastore.internal.store.AuditLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out grants, transfers, and the operations on catalogs and external locations. */
final class GovernanceService implements Governance {
  private final Requester requester;

  GovernanceService(Requester requester) {
    this.requester = requester;
  }

  @Override
  public void grant(List<Grant> grants) {
    requester.change(
        transaction -> grants.forEach(grant -> GrantOperations.grant(transaction, grant)));
  }

  @Override
  public void revoke(List<Grant> grants) {
    requester.change(
        transaction -> grants.forEach(grant -> GrantOperations.revoke(transaction, grant)));
  }

  @Override
  public void replaceGrants(Securable on, List<Grant> grants) {
    requester.change(transaction -> GrantOperations.replace(transaction, on, grants));
  }

  @Override
  public List<Grant> grants(Securable on, @Nullable String principal) {
    return requester.read(transaction -> GrantOperations.list(transaction, on, principal));
  }

  @Override
  public @Nullable String owner(Securable of) {
    return requester
        .read(transaction -> Ownership.owner(transaction, Securables.find(transaction, of)))
        .map(Principal::name)
        .orElse(null);
  }

  @Override
  public void setOwner(Securable of, String principal) {
    requester.change(
        transaction -> {
          if (!StandaloneOwner.change(transaction, of, principal)) {
            Securables.setOwner(transaction, of, principal);
          }
        });
  }

  @Override
  public CatalogInfo catalog(String name) {
    return requester.read(
        transaction -> {
          CatalogDefinition catalog = CatalogOperations.get(transaction, name);
          return new CatalogInfo(
              catalog.name(),
              catalog.comment(),
              catalog.location(),
              Authorizer.of(transaction).isGoverned(Target.catalog(catalog.name())));
        });
  }

  @Override
  public void createCatalog(String name, @Nullable String comment, @Nullable String location) {
    requester.change(
        transaction ->
            CatalogOperations.create(
                transaction,
                new CatalogDefinition(
                    name,
                    comment,
                    location == null
                        ? CatalogOperations.usualFolder(transaction, name).toString()
                        : location,
                    0)));
  }

  @Override
  public void dropCatalog(String name, boolean cascade) {
    requester.change(transaction -> CatalogOperations.drop(transaction, name, cascade));
  }

  @Override
  public void govern(String catalog) {
    requester.change(transaction -> CatalogOperations.govern(transaction, catalog));
  }

  @Override
  public List<ExternalLocation> locations() {
    return requester.read(LocationOperations::list);
  }

  @Override
  public void createLocation(ExternalLocation location) {
    requester.change(transaction -> LocationOperations.create(transaction, location));
  }

  @Override
  public void dropLocation(String name) {
    requester.change(transaction -> LocationOperations.drop(transaction, name));
  }

  @Override
  public List<AuditRecord> audit(long fromMillis, long toMillis) {
    AuditLog log = requester.metastore().store().auditLog();
    requester.read(
        transaction -> {
          Authorizer.of(transaction).require("SELECT", Target.AUDIT_LOG, Privilege.SELECT);
          Audit.read(transaction, "SELECT", Securable.AUDIT_LOG);
          return true;
        });
    log.flush();
    return requester.read(transaction -> log.read(transaction, fromMillis, toMillis));
  }
}
