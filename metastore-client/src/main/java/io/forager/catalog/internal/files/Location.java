package io.forager.catalog.internal.files;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An absolute path on a file system, spelled as Hadoop prints it: nothing is percent-encoded.
 *
 * @param path empty for the root; otherwise with a leading slash and no trailing one
 */
public record Location(String scheme, String authority, String path) {
  private static final Pattern PARTS =
      Pattern.compile("(?:([A-Za-z][A-Za-z0-9+.-]*):)?(?://([^/]*))?(/[^\\x00]*)?");

  /** Resolves {@code .} and {@code ..}. The scheme and authority are empty if the text has none. */
  public static Location parse(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches() || (parts.group(2) == null && parts.group(3) == null)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Location '" + text + "' is not an absolute path or URI");
    }
    Deque<String> names = new ArrayDeque<>();
    for (String name : requireNonNullElse(parts.group(3), "").split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.addLast(name);
      }
    }
    return new Location(
        requireNonNullElse(parts.group(1), "").toLowerCase(Locale.ROOT),
        requireNonNullElse(parts.group(2), ""),
        names.isEmpty() ? "" : "/" + String.join("/", names));
  }

  /** Parses a location, and completes it as Hadoop does, from {@code fs.defaultFS}. */
  public static Location qualify(String text, Settings settings) {
    Location location = parse(text);
    if (location.scheme.isEmpty() || (location.authority.isEmpty() && !location.isLocal())) {
      Location standard = parse(settings.get("fs.defaultFS").orElse("file:/"));
      if (location.scheme.isEmpty() || location.scheme.equals(standard.scheme)) {
        location =
            new Location(
                standard.scheme,
                location.authority.isEmpty() ? standard.authority : location.authority,
                location.path);
      }
    }
    return location.isLocal() ? new Location("file", "", location.path) : location;
  }

  public static Location of(Path local) {
    return parse("file:" + local.toAbsolutePath());
  }

  public boolean isLocal() {
    return scheme.equals("file");
  }

  public Location child(String relativePath) {
    return new Location(scheme, authority, path + "/" + relativePath);
  }

  /** The root is its own parent. */
  public Location parent() {
    return new Location(scheme, authority, path.substring(0, Math.max(0, path.lastIndexOf('/'))));
  }

  /** Whether the other location is this one or lies below it. */
  public boolean contains(Location other) {
    return isOnFileSystemOf(other)
        && other.path.startsWith(path)
        && (other.path.length() == path.length() || other.path.charAt(path.length()) == '/');
  }

  public boolean isOnFileSystemOf(Location other) {
    return scheme.equals(other.scheme) && authority.equals(other.authority);
  }

  /** The path from here to a location below, without a leading slash. */
  public String relativize(Location below) {
    return below.path.substring(Math.min(below.path.length(), path.length() + 1));
  }

  /** Where this is after a folder has moved, which it may or may not lie in. */
  public Location rebase(Location from, Location to) {
    return from.contains(this)
        ? new Location(to.scheme, to.authority, to.path + path.substring(from.path.length()))
        : this;
  }

  /** The last name of the path. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Whether Hive and Spark pass over a file or folder of this name. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  public Path toLocalPath() {
    try {
      return Path.of(path.isEmpty() ? "/" : path);
    } catch (InvalidPathException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "This process's locale cannot spell " + this + "; run it with LC_ALL=C.UTF-8",
          e);
    }
  }

  @Override
  public String toString() {
    return scheme
        + ":"
        + (authority.isEmpty() ? "" : "//" + authority)
        + (path.isEmpty() ? "/" : path);
  }
}
