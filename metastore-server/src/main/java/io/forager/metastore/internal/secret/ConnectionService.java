package io.forager.metastore.internal.secret;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.secret.Connections;
import io.forager.catalog.secret.Redaction;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Rights;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.CatalogDefinition;
import io.forager.metastore.internal.model.StoredConnection;
import io.forager.metastore.internal.operations.CatalogOperations;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.store.ConnectionRows;
import io.forager.metastore.internal.store.SecretRows;
import io.forager.metastore.internal.store.Transaction;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Operations on connections and foreign catalogs. The metastore itself never connects. */
public final class ConnectionService implements Connections {
  private static final String USE = "USE_CONNECTION";
  private static final int MAX_CONNECTIONS = 1000;

  private final Requester requester;

  public ConnectionService(Requester requester) {
    this.requester = requester;
  }

  @Override
  public void create(String name, Type type, Map<String, Value> options, @Nullable String comment) {
    String folded = name.toLowerCase(Locale.ROOT);
    requester.change(
        transaction -> {
          Target target = Target.connection(folded);
          requireAdmin(transaction, "CREATE_CONNECTION", target.securable());
          if (!folded.matches("[a-z0-9_-]{1,128}")) {
            throw new ForagerException(
                ErrorCode.INVALID_ARGUMENT,
                "A connection's name has 1 to 128 letters, digits, dashes and underscores");
          }
          List<StoredConnection> others = new ConnectionRows(transaction).connections();
          if (others.stream().anyMatch(other -> other.name().equals(folded))) {
            throw Failures.duplicate("Connection " + folded);
          }
          if (others.size() >= MAX_CONNECTIONS) {
            throw new ForagerException(
                ErrorCode.LIMIT_EXCEEDED,
                "A metastore has at most %,d connections".formatted(MAX_CONNECTIONS));
          }
          store(
              transaction,
              new StoredConnection(transaction.nextId(), folded, type, Map.of(), Map.of(), comment),
              options);
          Ownership.created(transaction, target);
        });
  }

  @Override
  public void alter(String name, Map<String, Value> options) {
    requester.change(
        transaction -> {
          String action = "ALTER_CONNECTION";
          Target target = Target.connection(name);
          requireAdmin(transaction, action, target.securable());
          StoredConnection connection = find(transaction, name);
          Authorizer authorizer = Authorizer.of(transaction);
          if (!authorizer.manages(target)) {
            throw authorizer.denial(action, Privilege.MANAGE, target);
          }
          store(transaction, connection, options);
        });
  }

  @Override
  public void drop(String name) {
    requester.change(
        transaction -> {
          StoredConnection connection = find(transaction, name);
          Target target = Target.connection(name);
          Authorizer.of(transaction).requireManage("DROP_CONNECTION", target);
          ConnectionRows rows = new ConnectionRows(transaction);
          for (ForeignCatalog catalog : rows.catalogs()) {
            if (catalog.connection().equals(connection.name())) {
              throw new ForagerException(
                  ErrorCode.INVALID_OPERATION,
                  "Foreign catalog "
                      + catalog.name()
                      + " uses connection "
                      + connection.name()
                      + "; drop that first");
            }
          }
          rows.delete(connection);
          new SecretRows(transaction).deleteAll(connection.id());
          Ownership.dropped(transaction, target);
        });
  }

  @Override
  public List<Description> list() {
    return requester.read(
        transaction -> {
          Authorizer authorizer = Authorizer.of(transaction);
          return new ConnectionRows(transaction)
              .connections().stream()
                  .filter(connection -> authorizer.sees(Target.connection(connection.name())))
                  .map(connection -> description(transaction, connection))
                  .toList();
        });
  }

  @Override
  public Description describe(String name) {
    return requester.read(transaction -> description(transaction, visible(transaction, name)));
  }

  @Override
  public Login login(String name) {
    return requester.read(
        transaction -> {
          StoredConnection connection = find(transaction, name);
          Authorizer.of(transaction).check(USE, Target.connection(name), Privilege.USE_CONNECTION);
          return login(transaction, connection);
        });
  }

  @Override
  public void createCatalog(ForeignCatalog catalog, @Nullable String comment) {
    requester.change(
        transaction -> {
          String action = "CREATE_FOREIGN_CATALOG";
          String name = catalog.name().toLowerCase(Locale.ROOT);
          requireAdmin(transaction, action, Securable.catalog(name));
          StoredConnection connection = find(transaction, catalog.connection());
          Authorizer.of(transaction)
              .check(action, Target.connection(connection.name()), Privilege.USE_CONNECTION);
          if (connection.type() == Type.POSTGRESQL
              && catalog.database() == null
              && !connection.plainOptions().containsKey("database")) {
            throw new ForagerException(
                ErrorCode.INVALID_ARGUMENT,
                "A foreign catalog of PostgreSQL needs OPTIONS (database '...')");
          }
          CatalogOperations.createEmpty(
              transaction,
              new CatalogDefinition(
                  name, comment, CatalogOperations.usualFolder(transaction, name).toString(), 0));
          new ConnectionRows(transaction)
              .put(new ForeignCatalog(name, connection.name(), catalog.database()));
        });
  }

  @Override
  public @Nullable ForeignCatalog catalog(String name) {
    return requester.read(transaction -> visibleCatalog(transaction, name)).orElse(null);
  }

  @Override
  public Login catalogLogin(String name) {
    return requester.read(
        transaction -> {
          ForeignCatalog catalog =
              visibleCatalog(transaction, name).orElseThrow(() -> Failures.missingCatalog(name));
          if (!mayUse(transaction, catalog)) {
            Authorizer.of(transaction)
                .check(
                    USE,
                    Target.catalog(catalog.name()),
                    Privilege.USE_CATALOG,
                    Privilege.USE_SCHEMA,
                    Privilege.SELECT);
          }
          return login(transaction, find(transaction, catalog.connection()));
        });
  }

  /** The connection must exist, and be one that the caller may see. */
  public static StoredConnection visible(Transaction transaction, String name) {
    StoredConnection connection = find(transaction, name);
    Authorizer.of(transaction).requireVisible(Target.connection(name));
    return connection;
  }

  private static StoredConnection find(Transaction transaction, String name) {
    return new ConnectionRows(transaction)
        .connections().stream()
            .filter(connection -> connection.name().equals(name.toLowerCase(Locale.ROOT)))
            .findFirst()
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.OBJECT_NOT_FOUND, "Connection " + name + " does not exist"));
  }

  private static Optional<ForeignCatalog> visibleCatalog(Transaction transaction, String name) {
    Optional<ForeignCatalog> found = new ConnectionRows(transaction).findCatalog(name);
    found.ifPresent(
        catalog -> {
          Target target = Target.catalog(catalog.name());
          if (!mayUse(transaction, catalog) && !Authorizer.of(transaction).sees(target)) {
            throw Audit.refusal(
                transaction,
                Authorizer.DESCRIBE,
                target.securable(),
                "lacks USE CATALOG on "
                    + target.securable()
                    + ", and USE CONNECTION on its connection");
          }
        });
    return found;
  }

  private static boolean mayUse(Transaction transaction, ForeignCatalog catalog) {
    return Authorizer.of(transaction)
        .may(Privilege.USE_CONNECTION, Target.connection(catalog.connection()));
  }

  /** A connection makes the server reach any host, so no privilege allows making one. */
  private static void requireAdmin(Transaction transaction, String action, Securable object) {
    Rights rights = Authorizer.of(transaction).rights();
    if (!rights.isWorkspaceAdmin() && !rights.isMetastoreAdmin()) {
      throw Audit.refusal(
          transaction,
          action,
          object,
          "is not in group " + Principal.WORKSPACE_ADMINS + " or " + Principal.METASTORE_ADMINS);
    }
    Audit.change(transaction, action, object, "");
  }

  private void store(Transaction transaction, StoredConnection old, Map<String, Value> options) {
    Map<String, String> plain = new TreeMap<>();
    Map<String, StoredConnection.Reference> secret = new TreeMap<>();
    SecretRows secrets = new SecretRows(transaction);
    secrets.deleteAll(old.id());
    ConnectionOptions.check(options)
        .forEach(
            (option, value) -> {
              if (value.scope() != null) {
                ScopeAccess.checkName("key", value.text());
                SecretRows.Scope scope =
                    new ScopeAccess(transaction)
                        .require(
                            SecretService.GET,
                            value.scope(),
                            Secrets.Level.READ,
                            value.text() + " for connection " + old.name());
                if (secrets.find(new SecretRows.Slot(scope.id(), value.text())).isEmpty()) {
                  throw SecretService.missing(scope.name(), value.text());
                }
                secret.put(
                    option, new StoredConnection.Reference(scope.id(), scope.name(), value.text()));
              } else if (option.equals(ConnectionOptions.PASSWORD)) {
                vault(transaction)
                    .put(old.id(), option, value.text().getBytes(StandardCharsets.UTF_8));
                secret.put(option, new StoredConnection.Reference(old.id(), null, option));
              } else {
                plain.put(option, value.text());
              }
            });
    new ConnectionRows(transaction)
        .put(new StoredConnection(old.id(), old.name(), old.type(), plain, secret, old.comment()));
  }

  private static Description description(Transaction transaction, StoredConnection connection) {
    Map<String, String> options = new TreeMap<>(connection.plainOptions());
    connection.secretOptions().keySet().forEach(option -> options.put(option, Redaction.REDACTED));
    return new Description(
        connection.name(),
        connection.type(),
        options,
        connection.comment(),
        Ownership.owner(transaction, Target.connection(connection.name()))
            .map(Principal::name)
            .orElse(null));
  }

  private Login login(Transaction transaction, StoredConnection connection) {
    Securable securable = Target.connection(connection.name()).securable();
    Map<String, String> options = new TreeMap<>(connection.plainOptions());
    List<String> hidden = new ArrayList<>();
    connection
        .secretOptions()
        .forEach(
            (option, secret) -> {
              if (!transaction.caller().isTrusted()
                  && !new ScopeAccess(transaction).holds(Secrets.Level.READ, secret.holder())) {
                throw Audit.refusal(
                    transaction,
                    USE,
                    securable,
                    "may not hold the "
                        + option
                        + " of "
                        + securable
                        + ", so the query must run on the server: use the SQL gateway");
              }
              byte[] value =
                  vault(transaction)
                      .get(secret.holder(), secret.key())
                      .orElseThrow(
                          () ->
                              new ForagerException(
                                  ErrorCode.INVALID_OPERATION,
                                  "The secret that was the "
                                      + option
                                      + " of "
                                      + securable
                                      + " has been deleted; set another with ALTER CONNECTION"));
              String text = new String(value, StandardCharsets.UTF_8);
              options.put(option, text);
              hidden.add(text);
            });
    Audit.read(transaction, USE, securable);
    return new Login(connection.name(), connection.type(), options, hidden);
  }

  private Vault vault(Transaction transaction) {
    return new Vault(transaction, requester.metastore().keyFile());
  }
}
