package io.forager.metastore.internal.service;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Token;
import io.forager.catalog.internal.Failures;
import io.forager.metastore.internal.access.Directory;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.PrincipalAccess;
import io.forager.metastore.internal.access.Rights;
import io.forager.metastore.internal.access.Secrets;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.model.BuiltIn;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.TokenRows;
import io.forager.metastore.internal.store.Transaction;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations on principals and their credentials. */
final class PrincipalService implements Principals {
  private static final String SHOW = "SHOW_PRINCIPALS";
  private static final Duration MAX_LIFETIME = Duration.ofDays(730);
  private static final int MAX_TOKENS = 600;
  private static final int MAX_COMMENT = 1000;

  private final Requester requester;

  PrincipalService(Requester requester) {
    this.requester = requester;
  }

  @Override
  public List<Principal> list(Principal.Kind kind) {
    return look(transaction -> new PrincipalRows(transaction).all(kind));
  }

  @Override
  public boolean hasPasswords() {
    return requester.read(transaction -> new PrincipalRows(transaction).hasPasswords());
  }

  @Override
  public @Nullable Principal find(String name) {
    return look(transaction -> new PrincipalRows(transaction).find(name)).orElse(null);
  }

  @Override
  public List<Profile> profiles(Principal.Kind kind) {
    return look(transaction -> new PrincipalRows(transaction).profiles(kind));
  }

  @Override
  public @Nullable Profile profile(long id) {
    return look(transaction -> new PrincipalRows(transaction).profile(id)).orElse(null);
  }

  @Override
  public void setProfile(Profile profile) {
    requester.change(
        transaction -> {
          Principal principal =
              find(transaction, profile.principal().kind(), profile.principal().name());
          new PrincipalAccess(transaction).requireAdministration("SET_PROFILE", principal, "");
          if (Stream.of(profile.displayName(), profile.externalId())
              .anyMatch(
                  text ->
                      text != null
                          && !text.isBlank()
                          && !PrincipalRows.isValidName(text.strip()))) {
            throw invalid("A display name or external id is one line of at most 255 characters");
          }
          new PrincipalRows(transaction)
              .setProfile(
                  principal.id(), stripped(profile.displayName()), stripped(profile.externalId()));
        });
  }

  private static @Nullable String stripped(@Nullable String text) {
    return text == null || text.isBlank() ? null : text.strip();
  }

  @Override
  public void create(Principal.Kind kind, String name, @Nullable String password) {
    if (!PrincipalRows.isValidName(name) || name.equalsIgnoreCase("token")) {
      throw invalid(
          "A principal's name has 1 to 255 characters, no control character, no space at either end, and is not 'token'");
    }
    if (password != null && kind != Principal.Kind.USER) {
      throw invalid("Only a user has a password");
    }
    Consumer<Transaction> authorize =
        transaction -> new PrincipalAccess(transaction).requireCreation(kind, name);
    String hash = hash(password, authorize);
    requester.change(
        transaction -> {
          authorize.accept(transaction);
          PrincipalRows principals = new PrincipalRows(transaction);
          Optional<Principal> taken = principals.find(name);
          if (taken.isPresent()) {
            throw Failures.duplicate(
                "A " + taken.get().kind().words() + " named " + taken.get().name());
          }
          long creator = Rights.ofSignIn(transaction).principal();
          Principal made = principals.insert(kind, name);
          principals.setPasswordHash(made.id(), hash);
          if (kind == Principal.Kind.SERVICE_PRINCIPAL) {
            new AccessRows(transaction)
                .insert(
                    Target.servicePrincipal(made).key(),
                    AccessList.EMPTY.withEntries(
                        List.of(new AccessList.Entry(creator, Privilege.MANAGE, Map.of()))));
          }
        });
  }

  @Override
  public void drop(Principal.Kind kind, String name) {
    administer(
        "DROP_PRINCIPAL",
        kind,
        name,
        (transaction, principal) -> {
          new PrincipalRows(transaction).delete(principal.id());
          Ownership.dropped(transaction, Target.servicePrincipal(principal));
        });
  }

  @Override
  public void setActive(Principal.Kind kind, String name, boolean active) {
    if (kind == Principal.Kind.GROUP) {
      throw invalid("A group cannot be enabled or disabled");
    }
    administer(
        active ? "ENABLE_PRINCIPAL" : "DISABLE_PRINCIPAL",
        kind,
        name,
        (transaction, principal) ->
            new PrincipalRows(transaction).setActive(principal.id(), active));
  }

  @Override
  public void setPassword(String user, @Nullable String password) {
    Consumer<Transaction> authorize =
        transaction ->
            new PrincipalAccess(transaction)
                .requireCredentials(
                    "SET_PASSWORD",
                    find(transaction, Principal.Kind.USER, user),
                    password == null ? "to none" : "");
    String hash = hash(password, authorize);
    requester.change(
        transaction -> {
          authorize.accept(transaction);
          new PrincipalRows(transaction)
              .setPasswordHash(Directory.get(transaction, user).id(), hash);
        });
  }

  @Override
  public List<Principal> members(String group) {
    return look(
        transaction -> {
          PrincipalRows principals = new PrincipalRows(transaction);
          long id = Directory.get(transaction, Principal.Kind.GROUP, group).id();
          return id != BuiltIn.EVERYONE
              ? principals.members(id)
              : Stream.of(Principal.Kind.USER, Principal.Kind.SERVICE_PRINCIPAL)
                  .flatMap(kind -> principals.all(kind).stream())
                  .sorted(Comparator.comparing(member -> PrincipalRows.fold(member.name())))
                  .toList();
        });
  }

  @Override
  public List<Principal> groupsOf(String name) {
    return look(
        transaction -> {
          Principal member = Directory.get(transaction, name);
          return Directory.groups(transaction, Rights.of(transaction, member.id()).ids()).stream()
              .filter(group -> !group.equals(member))
              .toList();
        });
  }

  @Override
  public void addMembers(String group, Principal.Kind kind, List<String> names) {
    requester.change(
        transaction ->
            names.forEach(
                name -> setMember(transaction, group, find(transaction, kind, name), true)));
  }

  @Override
  public void removeMembers(String group, Principal.Kind kind, List<String> names) {
    requester.change(
        transaction ->
            names.forEach(
                name -> setMember(transaction, group, find(transaction, kind, name), false)));
  }

  private static void setMember(
      Transaction transaction, String groupName, Principal member, boolean belongs) {
    Principal group = find(transaction, Principal.Kind.GROUP, groupName);
    new PrincipalAccess(transaction)
        .requireAdministration(belongs ? "ADD_MEMBER" : "REMOVE_MEMBER", group, member.name());
    PrincipalRows principals = new PrincipalRows(transaction);
    if (group.id() == BuiltIn.EVERYONE || member.id() == BuiltIn.EVERYONE) {
      throw forbidden("Group " + Principal.EVERYONE + " always holds everyone, and is in no other");
    }
    if (!belongs && member.id() == BuiltIn.ADMIN && BuiltIn.includes(group)) {
      throw forbidden("User " + Principal.ADMIN + " stays in group " + group.name());
    }
    if (belongs && principals.withGroups(Set.of(group.id())).contains(member.id())) {
      throw forbidden("Group " + member.name() + " would be a member of itself");
    }
    principals.setMember(group.id(), member.id(), belongs);
  }

  @Override
  public String createToken(String principal, long lifetimeSeconds, String comment) {
    return issueToken(principal, lifetimeSeconds, comment).secret();
  }

  @Override
  public NewToken issueToken(String principal, long lifetimeSeconds, String comment) {
    if (lifetimeSeconds < 1 || lifetimeSeconds > MAX_LIFETIME.toSeconds()) {
      throw invalid("A token lasts from 1 second to " + MAX_LIFETIME.toDays() + " days");
    }
    if (comment.length() > MAX_COMMENT || comment.indexOf(0) >= 0) {
      throw invalid("A token's comment has at most " + MAX_COMMENT + " characters, and no NUL");
    }
    String secret = Secrets.newToken();
    return requester.write(
        transaction -> {
          PrincipalAccess access = new PrincipalAccess(transaction);
          access.requireSignIn("CREATE_TOKEN");
          Principal holder = Directory.get(transaction, principal);
          access.requireCredentials("CREATE_TOKEN", holder, "for " + lifetimeSeconds + " seconds");
          if (holder.kind() == Principal.Kind.GROUP || !holder.active()) {
            throw forbidden(holder.name() + " is a group or is disabled, so it cannot sign in");
          }
          TokenRows tokens = new TokenRows(transaction);
          if (tokens.countOf(holder.id()) >= MAX_TOKENS) {
            throw new ForagerException(
                ErrorCode.LIMIT_EXCEEDED,
                holder.name() + " has " + MAX_TOKENS + " tokens, which is the limit; revoke some");
          }
          long expires = expiry(transaction, holder, lifetimeSeconds);
          long id = tokens.insert(holder.id(), Secrets.digest(secret), expires, comment);
          return new NewToken(
              secret, new Token(id, holder.name(), transaction.millis(), expires, comment));
        });
  }

  /** A token cannot be used to make its holder one that outlives it. */
  private static long expiry(Transaction transaction, Principal holder, long lifetimeSeconds) {
    long wanted = transaction.millis() + lifetimeSeconds * 1000;
    Caller.SignIn signIn = Objects.requireNonNull(transaction.caller().signIn());
    return signIn.principal() != holder.id()
        ? wanted
        : new TokenRows(transaction)
            .find(signIn.token())
            .map(shown -> Math.min(wanted, shown.expiresMillis()))
            .orElse(wanted);
  }

  @Override
  public List<Token> tokens() {
    return look(
        transaction -> {
          PrincipalAccess access = new PrincipalAccess(transaction);
          return new TokenRows(transaction)
              .all().stream()
                  .filter(
                      token ->
                          access.managesCredentials(Directory.get(transaction, token.principal())))
                  .toList();
        });
  }

  @Override
  public void revokeToken(long id) {
    requester.change(
        transaction -> {
          PrincipalAccess access = new PrincipalAccess(transaction);
          access.requireSignIn("REVOKE_TOKEN");
          TokenRows tokens = new TokenRows(transaction);
          Token token =
              tokens.all().stream()
                  .filter(each -> each.id() == id)
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new ForagerException(
                              ErrorCode.OBJECT_NOT_FOUND, "There is no token " + id));
          access.requireCredentials(
              "REVOKE_TOKEN", Directory.get(transaction, token.principal()), "token " + id);
          tokens.delete(id);
        });
  }

  /** Hashing is slow, so it is done outside the write lock, and only for a caller who may ask. */
  private @Nullable String hash(@Nullable String password, Consumer<Transaction> authorize) {
    if (password == null) {
      return null;
    }
    requester.read(
        transaction -> {
          authorize.accept(transaction);
          return true;
        });
    return Secrets.hashPassword(password);
  }

  private void administer(
      String action, Principal.Kind kind, String name, BiConsumer<Transaction, Principal> work) {
    requester.change(
        transaction -> {
          Principal principal = find(transaction, kind, name);
          new PrincipalAccess(transaction).requireAdministration(action, principal, "");
          if (BuiltIn.includes(principal)) {
            throw forbidden("The " + kind.words() + " " + principal.name() + " is built in");
          }
          work.accept(transaction, principal);
        });
  }

  private <T> T look(Function<Transaction, T> work) {
    return requester.read(
        transaction -> {
          new PrincipalAccess(transaction).requireSignIn(SHOW);
          return work.apply(transaction);
        });
  }

  private static Principal find(Transaction transaction, Principal.Kind kind, String name) {
    new PrincipalAccess(transaction).requireSignIn(SHOW);
    return Directory.get(transaction, kind, name);
  }

  private static ForagerException invalid(String message) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, message);
  }

  private static ForagerException forbidden(String message) {
    return new ForagerException(ErrorCode.INVALID_OPERATION, message);
  }
}
