package io.forager.metastore.internal.model;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who asks. A name that a client claims fills in owners and the logs, and confers nothing.
 *
 * @param signIn null unless the name is authenticated
 * @param definer the owner of a view or function, whose rights are used in place of the caller's
 * @param importing whether the home's administrator is copying a catalog: nothing is refused,
 *     objects keep their times, ACID tables are accepted, and no folder is touched
 */
public record Caller(
    String name,
    @Nullable SignIn signIn,
    Standing standing,
    @Nullable String definer,
    boolean importing) {
  /** The metastore's own housekeeping, which needs no privileges. */
  public static final Caller SYSTEM = new Caller("system", null, Standing.SYSTEM, null, false);

  /** Where the caller's queries run. */
  public enum Standing {
    /** In a client, which reads the files itself and might ignore a filter or mask. */
    REMOTE,
    /** In Forager's engine, in a process of the home's owner. */
    HOME,
    /** In the server, which must not lend its own access to files. */
    DEPUTY,
    SYSTEM
  }

  /**
   * What a sign-in proved.
   *
   * @param token the id of the token that was shown, or 0
   * @param externalGroups the names of the groups that Hadoop puts the user in
   * @param update the id of the pipeline's update that acts as the principal, if one does
   */
  public record SignIn(
      long principal, long token, Set<String> externalGroups, @Nullable String update) {
    public SignIn(long principal, long token, Set<String> externalGroups) {
      this(principal, token, externalGroups, null);
    }
  }

  /** A name that is merely claimed. */
  public static Caller named(String name) {
    return new Caller(name, null, Standing.REMOTE, null, false);
  }

  public static Caller signedIn(String name, SignIn signIn) {
    return new Caller(name, signIn, Standing.REMOTE, null, false);
  }

  public boolean isAuthenticated() {
    return signIn != null;
  }

  /** Whether the reader can be relied on to apply row filters and masks. */
  public boolean isTrusted() {
    return standing != Standing.REMOTE;
  }

  /** Tells callers apart, as a name that anyone may claim does not. */
  public String key() {
    return signIn == null ? "name " + name : "principal " + signIn.principal();
  }

  public boolean isUnrestricted() {
    return importing || standing == Standing.SYSTEM;
  }

  /** The caller after {@code set_ugi}, which cannot replace an authenticated name. */
  public Caller claiming(String claimed) {
    return isAuthenticated() ? this : named(claimed);
  }

  public Caller as(Standing changed) {
    return new Caller(name, signIn, changed, definer, importing);
  }

  public Caller asImporter() {
    return new Caller(name, signIn, standing, definer, true);
  }

  /** Only a trusted reader keeps to the text that the owner wrote. */
  public Caller withRightsOf(String owner) {
    if (!isTrusted()) {
      throw new ForagerException(
          ErrorCode.PERMISSION_DENIED,
          "PERMISSION_DENIED: a remote reader cannot use the rights of " + owner);
    }
    return new Caller(name, signIn, standing, owner, importing);
  }
}
