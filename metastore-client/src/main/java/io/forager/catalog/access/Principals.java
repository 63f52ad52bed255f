package io.forager.catalog.access;

import io.forager.catalog.internal.service.Reads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Users, groups, service principals and their credentials. Workspace admins manage them. */
public interface Principals {
  /** Every token begins so, and no password does. */
  String TOKEN_PREFIX = "fgr_";

  /** In name order. */
  @Reads
  List<Principal> list(Principal.Kind kind);

  /** A principal, with what an identity provider tells of it. */
  record Profile(Principal principal, @Nullable String displayName, @Nullable String externalId) {}

  @Reads
  @Nullable Principal find(String name);

  /** In name order. */
  @Reads
  List<Profile> profiles(Principal.Kind kind);

  @Reads
  @Nullable Profile profile(long id);

  /** Sets the display name and external id of the principal of that kind and name. */
  void setProfile(Profile profile);

  void create(Principal.Kind kind, String name, @Nullable String password);

  /** Its grants, memberships and tokens go with it. What it owned is left to the admins. */
  void drop(Principal.Kind kind, String name);

  /** A principal that is not active cannot sign in, and its open sessions end. */
  void setActive(Principal.Kind kind, String name, boolean active);

  /** Null leaves the user with no password. */
  void setPassword(String user, @Nullable String password);

  /** Whether any user has a password. Anyone may ask. */
  @Reads
  boolean hasPasswords();

  /** A group's direct members, in name order. */
  @Reads
  List<Principal> members(String group);

  /** The groups that a principal is in, directly or not, in name order. */
  @Reads
  List<Principal> groupsOf(String name);

  void addMembers(String group, Principal.Kind kind, List<String> names);

  void removeMembers(String group, Principal.Kind kind, List<String> names);

  /** A token with its secret, which cannot be had again. */
  record NewToken(String secret, Token token) {}

  NewToken issueToken(String principal, long lifetimeSeconds, String comment);

  /** As {@link #issueToken}, for the secret alone. */
  String createToken(String principal, long lifetimeSeconds, String comment);

  /** The tokens that the caller may revoke, oldest first. */
  @Reads
  List<Token> tokens();

  void revokeToken(long id);
}
