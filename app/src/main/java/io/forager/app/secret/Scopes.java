package io.forager.app.secret;

import io.forager.app.Context;
import io.forager.app.output.Shown;
import io.forager.catalog.secret.Secrets;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands on scopes and their ACLs. */
final class Scopes {
  private Scopes() {}

  @Command(name = "create-scope", description = "Makes a scope, which its creator manages.")
  static final class Create extends SecretAction.OnScope {
    @Option(
        names = "--initial-manage-principal",
        paramLabel = "users",
        description = "Lets everyone manage it.")
    private @Nullable String manager;

    Create(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) {
      secrets.createScope(scope, manager);
    }
  }

  @Command(name = "delete-scope", description = "Deletes a scope and its secrets.")
  static final class Delete extends SecretAction.OnScope {
    Delete(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) {
      secrets.deleteScope(scope);
    }
  }

  @Command(name = "list-scopes", description = "Lists the scopes, with your permission on each.")
  static final class ListAll extends SecretAction {
    ListAll(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) throws IOException {
      print(
          secrets.scopes(),
          List.of(
              Shown.text("name", Secrets.Scope::name),
              Shown.text("permission", Secrets.Scope::level)));
    }
  }

  @Command(name = "put-acl", description = "Sets a principal's permission on a scope.")
  static final class PutAcl extends SecretAction.OnScope {
    @Parameters(index = "1", paramLabel = "PRINCIPAL")
    private String principal = "";

    @Parameters(
        index = "2",
        paramLabel = "PERMISSION",
        description = "One of: ${COMPLETION-CANDIDATES}.")
    private Secrets.Level level = Secrets.Level.READ;

    PutAcl(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) {
      secrets.putAcl(scope, principal, level);
    }
  }

  @Command(name = "delete-acl", description = "Takes away a principal's permission on a scope.")
  static final class DeleteAcl extends SecretAction.OnScope {
    @Parameters(index = "1", paramLabel = "PRINCIPAL")
    private String principal = "";

    DeleteAcl(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) {
      secrets.deleteAcl(scope, principal);
    }
  }

  @Command(name = "list-acls", aliases = "get-acl", description = "Shows who may use a scope.")
  static final class ListAcls extends SecretAction.OnScope {
    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "PRINCIPAL",
        description = "Shows only its entry.")
    private @Nullable String principal;

    ListAcls(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) throws IOException {
      print(
          principal == null ? secrets.acls(scope) : List.of(secrets.acl(scope, principal)),
          List.of(
              Shown.text("principal", Secrets.Acl::principal),
              Shown.text("permission", Secrets.Acl::level)));
    }
  }
}
