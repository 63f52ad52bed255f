package io.forager.sql.internal.command;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.access.ExternalLocation;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Securable;
import io.forager.sql.internal.grammar.SqlParser.AccessChangeContext;
import io.forager.sql.internal.grammar.SqlParser.ChangeMembersContext;
import io.forager.sql.internal.grammar.SqlParser.CreateCatalogContext;
import io.forager.sql.internal.grammar.SqlParser.CreateLocationContext;
import io.forager.sql.internal.grammar.SqlParser.CreatePrincipalContext;
import io.forager.sql.internal.grammar.SqlParser.DropCatalogContext;
import io.forager.sql.internal.grammar.SqlParser.DropLocationContext;
import io.forager.sql.internal.grammar.SqlParser.DropPrincipalContext;
import io.forager.sql.internal.grammar.SqlParser.DropTokenContext;
import io.forager.sql.internal.grammar.SqlParser.EnablePrincipalContext;
import io.forager.sql.internal.grammar.SqlParser.GovernCatalogContext;
import io.forager.sql.internal.grammar.SqlParser.GrantPrivilegesContext;
import io.forager.sql.internal.grammar.SqlParser.GranteeContext;
import io.forager.sql.internal.grammar.SqlParser.IfExistsContext;
import io.forager.sql.internal.grammar.SqlParser.IfNotExistsContext;
import io.forager.sql.internal.grammar.SqlParser.PasswordContext;
import io.forager.sql.internal.grammar.SqlParser.PrivilegesOnContext;
import io.forager.sql.internal.grammar.SqlParser.RevokePrivilegesContext;
import io.forager.sql.internal.grammar.SqlParser.SetPasswordContext;
import io.forager.sql.internal.grammar.SqlParser.TransferContext;
import io.forager.sql.internal.grammar.SqlParser.UseCatalogContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Carries out the statements that change principals, grants, catalogs and external locations. */
final class AccessChanges {
  private static final Set<ErrorCode> MISSING =
      Set.of(ErrorCode.OBJECT_NOT_FOUND, ErrorCode.CATALOG_NOT_FOUND);

  private final Compilation compilation;
  private final SessionState session;
  private final Catalog catalog;

  AccessChanges(Compilation compilation) {
    this.compilation = compilation;
    this.session = compilation.session();
    this.catalog = session.catalog();
  }

  void run(AccessChangeContext change) {
    boolean mayExist = change.getRuleContext(IfNotExistsContext.class, 0) != null;
    boolean mayBeMissing = change.getRuleContext(IfExistsContext.class, 0) != null;
    Clauses.tolerating(
        mayExist || mayBeMissing, mayExist ? Clauses.EXISTING : MISSING, () -> apply(change));
  }

  private void apply(AccessChangeContext change) {
    if (change instanceof GrantPrivilegesContext grant) {
      catalog.governance().grant(grants(grant.privilegesOn(), grant.grantee()));
    } else if (change instanceof RevokePrivilegesContext revoke) {
      catalog.governance().revoke(grants(revoke.privilegesOn(), revoke.grantee()));
    } else if (change instanceof TransferContext transfer) {
      catalog
          .governance()
          .setOwner(
              AccessNames.securable(session, transfer.securable()),
              AccessNames.grantee(session, transfer.grantee()));
    } else if (change instanceof UseCatalogContext use) {
      useCatalog(AccessNames.catalog(use.word()));
    } else if (change instanceof CreateCatalogContext create) {
      catalog
          .governance()
          .createCatalog(
              AccessNames.catalog(create.word()),
              Clauses.comment(create.comment()),
              create.location() == null ? null : Clauses.location(create.location().string()));
    } else if (change instanceof DropCatalogContext drop) {
      catalog.governance().dropCatalog(AccessNames.catalog(drop.word()), drop.CASCADE() != null);
    } else if (change instanceof GovernCatalogContext govern) {
      catalog.governance().govern(AccessNames.catalog(govern.word()));
    } else if (change instanceof CreateLocationContext create) {
      catalog
          .governance()
          .createLocation(
              new ExternalLocation(
                  Syntax.name(create.word()),
                  Clauses.location(create.string()),
                  Clauses.comment(create.comment())));
    } else if (change instanceof DropLocationContext drop) {
      catalog.governance().dropLocation(Syntax.name(drop.word()));
    } else {
      changePrincipal(catalog.principals(), change);
    }
  }

  private void changePrincipal(Principals principals, AccessChangeContext change) {
    if (change instanceof CreatePrincipalContext create) {
      principals.create(
          AccessNames.kind(create.principalKind()),
          AccessNames.principal(create.principal()),
          create.password() == null ? null : password(create.password()));
    } else if (change instanceof DropPrincipalContext drop) {
      principals.drop(
          AccessNames.kind(drop.principalKind()), AccessNames.principal(drop.principal()));
    } else if (change instanceof SetPasswordContext set) {
      principals.setPassword(AccessNames.principal(set.principal()), password(set.password()));
    } else if (change instanceof EnablePrincipalContext enable) {
      principals.setActive(
          AccessNames.kind(enable.principalKind()),
          AccessNames.principal(enable.principal()),
          enable.ENABLE() != null);
    } else if (change instanceof ChangeMembersContext members) {
      String group = AccessNames.principal(members.group);
      Principal.Kind kind = AccessNames.kind(members.principalKind());
      List<String> names = members.members.stream().map(AccessNames::principal).toList();
      if (members.ADD() != null) {
        principals.addMembers(group, kind, names);
      } else {
        principals.removeMembers(group, kind, names);
      }
    } else {
      TerminalNode id = ((DropTokenContext) change).INTEGER();
      principals.revokeToken(
          id.getText().length() > 18 ? Long.MAX_VALUE : Long.parseLong(id.getText()));
    }
  }

  private @Nullable String password(PasswordContext password) {
    if (password.PARAMETER() == null) {
      return password.string() == null ? null : Syntax.string(password.string());
    }
    if (compilation.parameter(password.PARAMETER().getSymbol()) instanceof String given) {
      return given;
    }
    throw Syntax.error(password, ErrorCode.TYPE_MISMATCH, "A password is a string");
  }

  private List<Grant> grants(PrivilegesOnContext clause, List<GranteeContext> grantees) {
    Securable on = AccessNames.securable(session, clause.securable());
    Map<String, String> partition = partition(clause, on);
    List<Grant> grants = new ArrayList<>();
    for (GranteeContext grantee : grantees) {
      String name = AccessNames.grantee(session, grantee);
      clause
          .privilege()
          .forEach(
              privilege ->
                  grants.add(new Grant(name, AccessNames.privilege(privilege, on), on, partition)));
    }
    return grants;
  }

  private Map<String, String> partition(PrivilegesOnContext clause, Securable on) {
    if (clause.partitionSpec() == null) {
      return Map.of();
    }
    if (on.kind() != Securable.Kind.TABLE) {
      throw Syntax.error(
          clause.partitionSpec(), ErrorCode.INVALID_ARGUMENT, "Only a table has partitions");
    }
    return new Partitions(compilation, session.table(clause.securable().qualifiedName()))
        .keyValues(clause.partitionSpec());
  }

  private void useCatalog(String name) {
    // This fails for a catalog that is missing or closed to the caller, which a listing leaves out.
    catalog.databaseNames(name);
    session.useCatalog(name);
  }
}
