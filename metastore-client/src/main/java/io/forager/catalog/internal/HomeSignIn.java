package io.forager.catalog.internal;

import io.forager.catalog.access.Principal;
import java.util.HashMap;
import java.util.Map;

/**
 * How one who can open a home signs in to the server that runs on it.
 *
 * @param token from the home's private file
 * @param definer whose rights to use in place of the principal's; empty for none
 */
public record HomeSignIn(String token, String principal, String definer, boolean importing) {
  /** The client's setting, and the key of the {@code setMetaConf} call that carries it. */
  public static final String SETTING = "forager.home.sign-in";

  /** The setting that names the principal to act as in a home. */
  public static final String ACT_AS = "forager.as";

  /** For copying a catalog in or out: nothing is refused, and no folder is touched. */
  public static HomeSignIn forCopying(String token) {
    return new HomeSignIn(token, Principal.ADMIN, "", true);
  }

  public static HomeSignIn parse(String text) {
    String[] parts = text.split("\n", -1);
    return parts.length == 4
        ? new HomeSignIn(parts[0], parts[1], parts[2], Boolean.parseBoolean(parts[3]))
        : new HomeSignIn("", "", "", false);
  }

  public HomeSignIn withRightsOf(String owner) {
    return new HomeSignIn(token, principal, owner, importing);
  }

  /** As the setting holds it. */
  public String text() {
    return String.join("\n", token, principal, definer, Boolean.toString(importing));
  }

  /** The given settings, with this sign-in. */
  public Map<String, String> addTo(Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.put(SETTING, text());
    return all;
  }

  @Override
  public String toString() {
    return "the home's sign-in as " + principal;
  }
}
