package io.forager.metastore.internal.access;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Token;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.metastore.internal.model.BuiltIn;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Store;
import io.forager.metastore.internal.store.TokenRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns credentials into a {@link Caller}, and audits each attempt. A failure is an {@code
 * AUTHENTICATION_FAILED} that does not tell whether the user exists. An {@code address} is the
 * client's host, without a port.
 */
public final class Authenticator {
  private static final String SIGN_IN = "SIGN_IN";

  /** What clients send as the user's name when the password is a token. */
  private static final Set<String> ANY_USER = Set.of("", "token");

  private final Store store;
  private @Nullable PasswordCheck passwords;

  public Authenticator(Store store) {
    this.store = store;
  }

  /** With a token as the secret, the user may be empty or {@code token}. */
  public Caller signIn(String user, String secret, String address) {
    return Secrets.isToken(secret)
        ? byToken(user, secret, address)
        : byPassword(user, secret, address);
  }

  /**
   * The user whom Kerberos, a delegation token or a proxy user vouches for. One who is not yet
   * known is registered, so that it can own things.
   *
   * @param groups Hadoop's; those that name a stored group count as memberships
   */
  public Caller vouchedFor(String name, Collection<String> groups, String address) {
    Optional<Principal> known = find(name);
    if (known.isEmpty() && PrincipalRows.isValidName(name)) {
      known =
          Optional.of(store.write(Caller.named(name), transaction -> register(transaction, name)));
    }
    // Kerberos tells Alice from alice, so one must not pass for the other.
    Principal principal =
        known
            .filter(found -> maySignIn(found) && found.name().equals(name))
            .orElseThrow(() -> failure(name, address, "User " + name + " may not sign in"));
    return admit(principal, 0, Set.copyOf(groups), address);
  }

  /** The principal that one who can open the home chooses to act as. */
  public Caller inHome(String name) {
    if (name.equals(Principal.ADMIN)) {
      return homeCaller(name, BuiltIn.ADMIN);
    }
    Principal principal =
        find(name)
            .filter(Authenticator::maySignIn)
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.AUTHENTICATION_FAILED,
                        "There is no active user or service principal named " + name));
    return homeCaller(principal.name(), principal.id());
  }

  /** The same over a connection, which shows that it can open the home by the server's token. */
  public Caller fromHome(String signIn, String homeToken) {
    HomeSignIn given = HomeSignIn.parse(signIn);
    if (!Secrets.same(given.token(), homeToken)) {
      throw failure("", "", "That is not the token in the server's home");
    }
    Caller caller = inHome(given.principal());
    return given.importing()
        ? caller.asImporter()
        : given.definer().isEmpty() ? caller : caller.withRightsOf(given.definer());
  }

  /**
   * Fails if the caller's principal or token is no longer valid. Every catalog call does so too.
   */
  public void check(Caller caller) {
    store.read(caller, Rights::ofSignIn);
  }

  /** Records an event of authentication that is decided elsewhere. */
  public void audit(Caller caller, String action, boolean allowed, String detail) {
    store.auditLog().add(Audit.record(caller, action, "PRINCIPAL", caller.name(), allowed, detail));
  }

  /** As {@link #signIn}, for a secret that must be a token. */
  public Caller byToken(String user, String secret, String address) {
    Token token =
        store
            .read(
                Caller.SYSTEM,
                transaction -> new TokenRows(transaction).withDigest(Secrets.digest(secret)))
            .filter(found -> ANY_USER.contains(user) || found.principal().equalsIgnoreCase(user))
            .orElseThrow(() -> failure(user, address, "The token is wrong, expired or revoked"));
    Principal principal =
        find(token.principal())
            .filter(Authenticator::maySignIn)
            .orElseThrow(
                () ->
                    failure(token.principal(), address, "The token is wrong, expired or revoked"));
    return admit(principal, token.id(), Set.of(), address);
  }

  private Caller byPassword(String user, String password, String address) {
    Optional<Principal> principal = find(user).filter(Authenticator::maySignIn);
    String hash =
        principal
            .flatMap(
                found ->
                    store.read(
                        Caller.SYSTEM,
                        transaction -> new PrincipalRows(transaction).passwordHash(found.id())))
            .orElse(Secrets.NO_PASSWORD);
    return switch (passwords().check(user, password, hash, address)) {
      case RIGHT -> admit(principal.orElseThrow(), 0, Set.of(), address);
      case WRONG -> throw failure(user, address, "The user name or password is wrong");
      case TOO_MANY_FAILURES ->
          throw failure(user, address, "Too many sign-ins have failed; try again in a minute");
    };
  }

  private synchronized PasswordCheck passwords() {
    if (passwords == null) {
      passwords = new PasswordCheck();
    }
    return passwords;
  }

  private static Principal register(Transaction transaction, String name) {
    PrincipalRows principals = new PrincipalRows(transaction);
    return principals
        .find(name)
        .orElseGet(
            () -> {
              Audit.change(transaction, "CREATE_PRINCIPAL", "USER", name, "at the first sign-in");
              return principals.insert(Principal.Kind.USER, name);
            });
  }

  private Caller admit(Principal principal, long token, Set<String> groups, String address) {
    Caller caller =
        Caller.signedIn(principal.name(), new Caller.SignIn(principal.id(), token, groups));
    audit(caller, SIGN_IN, true, "from " + address + (token == 0 ? "" : " with token " + token));
    return caller;
  }

  /** An unknown name is not recorded: it may be a password, typed in the wrong place. */
  private ForagerException failure(String user, String address, String message) {
    Optional<Principal> known = find(user);
    audit(
        Caller.named(known.map(Principal::name).orElse("unknown")),
        SIGN_IN,
        false,
        (address.isEmpty() ? "" : "from " + address + ": ") + message);
    return new ForagerException(ErrorCode.AUTHENTICATION_FAILED, message);
  }

  private Optional<Principal> find(String name) {
    return store.read(Caller.SYSTEM, transaction -> new PrincipalRows(transaction).find(name));
  }

  private static boolean maySignIn(Principal principal) {
    return principal.active() && principal.kind() != Principal.Kind.GROUP;
  }

  private static Caller homeCaller(String name, long id) {
    return Caller.signedIn(name, new Caller.SignIn(id, 0, Set.of())).as(Caller.Standing.HOME);
  }
}
