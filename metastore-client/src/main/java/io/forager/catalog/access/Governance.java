package io.forager.catalog.access;

import io.forager.catalog.internal.service.Reads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grants, ownership, catalogs, external locations and the audit log. */
public interface Governance {
  /** A catalog, and whether it takes grants to use it. */
  record CatalogInfo(String name, @Nullable String comment, String location, boolean governed) {}

  /** Makes all the grants or none. */
  void grant(List<Grant> grants);

  /** Revoking ALL PRIVILEGES also takes the single privileges that it stands for. */
  void revoke(List<Grant> grants);

  /** Makes these the only grants on an object itself, even if the caller loses MANAGE by it. */
  void replaceGrants(Securable on, List<Grant> grants);

  /**
   * The grants on an object and on those that hold it: all of them for one who manages it, and
   * otherwise the caller's own.
   *
   * @param principal if given, only those to it and its groups
   */
  @Reads
  List<Grant> grants(Securable on, @Nullable String principal);

  /** Null if no authenticated principal owns it. */
  @Reads
  @Nullable String owner(Securable of);

  void setOwner(Securable of, String principal);

  @Reads
  CatalogInfo catalog(String name);

  /** Without a location, the catalog's folder is in the warehouse. */
  void createCatalog(String name, @Nullable String comment, @Nullable String location);

  void dropCatalog(String name, boolean cascade);

  /** Closes an open catalog for good. */
  void govern(String catalog);

  /** Those that the caller may see, in name order. */
  @Reads
  List<ExternalLocation> locations();

  void createLocation(ExternalLocation location);

  void dropLocation(String name);

  /** The records from one time up to and including another, oldest first. */
  @Reads
  List<AuditRecord> audit(long fromMillis, long toMillis);
}
