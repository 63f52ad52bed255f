package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.access.Authenticator;
import io.forager.metastore.internal.listener.SignedIn.Proof;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.PrincipalRows;
import java.net.InetAddress;
import java.util.Base64;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns what clients show into principals, and lets one principal pass its identity on. All is
 * audited.
 */
public final class SignIns {
  private final Metastore metastore;
  private final Authenticator authenticator;
  private final Settings settings;
  private final String homeToken;
  private @Nullable HadoopUsers users;
  private @Nullable DelegationTokens tokens;

  /** Whoever shows {@code homeToken} can open the home. */
  public SignIns(Metastore metastore, Settings settings, String homeToken) {
    this.metastore = metastore;
    this.authenticator = metastore.authenticator();
    this.settings = settings;
    this.homeToken = homeToken;
  }

  /** Reads the settings that Kerberos needs, so that a mistake in them stops the start. */
  void prepareForKerberos() {
    users();
    tokens();
  }

  SignedIn withPassword(String user, String secret, InetAddress address) {
    return new SignedIn(
        authenticator.signIn(user, secret, address.getHostAddress()),
        Proof.PASSWORD_OR_TOKEN,
        address);
  }

  SignedIn fromHome(String signIn, InetAddress address) {
    return new SignedIn(authenticator.fromHome(signIn, homeToken), Proof.HOME, address);
  }

  /** {@code wanted} is the principal itself, or a user whom it asks to act for. */
  SignedIn withTicket(String principal, String wanted, InetAddress address) {
    String name;
    try {
      name = users().shortName(principal);
    } catch (ForagerException e) {
      throw refused(address, e.getMessage());
    }
    SignedIn signedIn = vouchedFor(name, Proof.KERBEROS, address);
    return wanted.equals(principal) ? signedIn : actFor(signedIn, users().shortName(wanted));
  }

  /** SASL's password for a token, by its identifier. Both are in base64. */
  String delegationPassword(String identifier) {
    byte[] bytes = identifierBytes(identifier);
    return Base64.getEncoder()
        .encodeToString(DelegationTokens.password(tokens().find(bytes), bytes));
  }

  /** For a client that has shown the token's password. */
  SignedIn withDelegationToken(String identifier, InetAddress address) {
    return vouchedFor(
        tokens().find(identifierBytes(identifier)).owner(), Proof.DELEGATION_TOKEN, address);
  }

  /** The user whom {@code proxy} acts for, if Hadoop's settings let it. */
  public SignedIn actFor(SignedIn proxy, String user) {
    if (user.equals(proxy.name())) {
      return proxy;
    }
    audited(proxy, "ACT_AS", () -> requireProxy(proxy, user), unused -> "for " + user);
    return vouchedFor(user, Proof.PROXY, proxy.address());
  }

  /** Fails if the principal, or the token that it showed, is no longer valid. */
  public void check(SignedIn signedIn) {
    authenticator.check(signedIn.caller());
  }

  public String issueToken(
      @Nullable SignedIn asker, @Nullable String owner, @Nullable String renewer) {
    SignedIn issuer = requireKerberos(asker);
    String user = userOrSelf(issuer, owner);
    return audited(
        issuer,
        "CREATE_DELEGATION_TOKEN",
        () ->
            tokens().issue(requireProxy(issuer, user), userOrSelf(issuer, renewer), issuer.name()),
        unused -> "for " + user);
  }

  /** Returns when the token now expires, in milliseconds. */
  public long renewToken(@Nullable SignedIn asker, String token) {
    SignedIn renewer = requireKerberos(asker);
    return audited(
            renewer,
            "RENEW_DELEGATION_TOKEN",
            () -> tokens().renew(token, renewer.name()),
            renewed -> "for " + renewed.owner())
        .expiresMillis();
  }

  public void cancelToken(@Nullable SignedIn asker, String token) {
    if (asker == null) {
      throw needsKerberos();
    }
    audited(
        asker,
        "CANCEL_DELEGATION_TOKEN",
        () -> tokens().cancel(token, asker.name()),
        cancelled -> "for " + cancelled.owner());
  }

  /** Records a sign-in that is refused before any name is known, and returns its error. */
  ForagerException refused(InetAddress address, String reason) {
    authenticator.audit(
        Caller.named("unknown"),
        "SIGN_IN",
        false,
        "from " + address.getHostAddress() + ": " + reason);
    return new ForagerException(ErrorCode.AUTHENTICATION_FAILED, reason);
  }

  private <T> T audited(
      SignedIn asker, String action, Supplier<T> work, Function<T, String> detail) {
    try {
      check(asker);
      T result = work.get();
      authenticator.audit(asker.caller(), action, true, detail.apply(result));
      return result;
    } catch (ForagerException e) {
      authenticator.audit(asker.caller(), action, false, e.getMessage());
      throw e;
    }
  }

  /** Returns {@code user}. */
  private String requireProxy(SignedIn proxy, String user) {
    if (user.equals(proxy.name())) {
      return user;
    }
    // A borrowed identity is not passed on again.
    boolean own = proxy.proof() != Proof.DELEGATION_TOKEN && proxy.proof() != Proof.PROXY;
    if (!own
        || !PrincipalRows.isValidName(user)
        || !users().mayActFor(proxy.name(), proxy.address(), user)) {
      throw new ForagerException(
          ErrorCode.PERMISSION_DENIED,
          "PERMISSION_DENIED: %1$s may not act for %2$s from %3$s; see hadoop.proxyuser.%1$s.hosts, .users and .groups"
              .formatted(
                  proxy.name(),
                  PrincipalRows.isValidName(user) ? user : "that name",
                  proxy.address().getHostAddress()));
    }
    return user;
  }

  /** Otherwise a token could outlive the credential that it came from. */
  private SignedIn requireKerberos(@Nullable SignedIn asker) {
    if (asker == null || asker.proof() != Proof.KERBEROS) {
      ForagerException refusal = needsKerberos();
      authenticator.audit(
          asker == null ? Caller.named("unknown") : asker.caller(),
          "USE_DELEGATION_TOKENS",
          false,
          refusal.getMessage());
      throw refusal;
    }
    return asker;
  }

  private static ForagerException needsKerberos() {
    return new ForagerException(
        ErrorCode.PERMISSION_DENIED,
        "PERMISSION_DENIED: delegation tokens need a client that has signed in with Kerberos");
  }

  private String userOrSelf(SignedIn self, @Nullable String name) {
    return name == null || name.isEmpty() ? self.name() : users().shortName(name);
  }

  private SignedIn vouchedFor(String name, Proof proof, InetAddress address) {
    Set<String> groups = PrincipalRows.isValidName(name) ? users().groups(name) : Set.of();
    return new SignedIn(
        authenticator.vouchedFor(name, groups, address.getHostAddress()), proof, address);
  }

  private static byte[] identifierBytes(String identifier) {
    try {
      return Base64.getMimeDecoder().decode(identifier);
    } catch (IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED, "That is not a delegation token", e);
    }
  }

  /** Made when first needed, since they load Hadoop. */
  private synchronized HadoopUsers users() {
    if (users == null) {
      users = new HadoopUsers(settings);
    }
    return users;
  }

  private synchronized DelegationTokens tokens() {
    if (tokens == null) {
      tokens = new DelegationTokens(metastore.store(), settings);
    }
    return tokens;
  }
}
