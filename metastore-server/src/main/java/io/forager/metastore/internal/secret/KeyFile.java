package io.forager.metastore.internal.secret;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.Home;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file of encryption keys, one a line, the newest last. It is read at each use, so a server sees
 * a key that was copied to it without a restart.
 */
public record KeyFile(Path path) {
  public static final String SETTING = "forager.secrets.key.file";
  private static final String HEADING =
      "# Forager's secrets cannot be read without this file. Keep a copy, apart from the backups.";

  public static KeyFile of(Path home, Settings settings) {
    return new KeyFile(
        settings
            .get(SETTING)
            .map(home::resolve)
            .orElseGet(() -> Home.privateSubfolder(home, "keys").resolve("secrets.key")));
  }

  /** None if there is no file. */
  public List<String> ids() {
    return keys().stream().map(EncryptionKey::id).toList();
  }

  /** Adds another file's keys that this one lacks, and returns how many. */
  public int addFrom(KeyFile other) {
    List<EncryptionKey> theirs = other.keys();
    if (theirs.isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          other.path + (Files.exists(other.path) ? " holds no key" : " does not exist"));
    }
    List<String> present = ids();
    List<EncryptionKey> missing =
        theirs.stream().filter(key -> !present.contains(key.id())).toList();
    if (!missing.isEmpty()) {
      append(missing);
    }
    return missing.size();
  }

  Optional<EncryptionKey> find(String id) {
    return keys().stream().filter(key -> key.id().equals(id)).findFirst();
  }

  /** Makes one if there is none. */
  EncryptionKey newest() {
    List<EncryptionKey> keys = keys();
    return keys.isEmpty() ? add() : keys.get(keys.size() - 1);
  }

  EncryptionKey add() {
    EncryptionKey key = EncryptionKey.generate();
    append(List.of(key));
    return key;
  }

  private List<EncryptionKey> keys() {
    List<String> lines;
    try {
      // Editors add byte order marks, or save as UTF-16; the keys themselves are ASCII.
      lines =
          Files.readString(path, StandardCharsets.ISO_8859_1)
              .replaceAll("[\\x00\\x80-\\xFF]", "")
              .lines()
              .map(String::strip)
              .toList();
    } catch (NoSuchFileException absent) {
      return List.of();
    } catch (IOException e) {
      throw failure("read", e);
    }
    List<EncryptionKey> keys = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      int number = i + 1;
      if (!line.isEmpty() && !line.startsWith("#")) {
        keys.add(
            EncryptionKey.parse(line)
                .orElseThrow(
                    () ->
                        new ForagerException(
                            ErrorCode.METASTORE_ERROR,
                            "Line "
                                + number
                                + " of key file "
                                + path
                                + " is not 32 bytes in base64")));
      }
    }
    return keys;
  }

  /** The file is replaced whole, and is on the disk before anything is encrypted with a new key. */
  private void append(List<EncryptionKey> added) {
    List<String> lines = new ArrayList<>(List.of(HEADING));
    Stream.concat(keys().stream(), added.stream())
        .forEach(key -> lines.addAll(List.of("# " + key.id(), key.text())));
    try {
      Path target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
      Path folder = target.resolve("..").normalize();
      Path draft = Files.createTempFile(folder, ".forager-key", ""); // Private to its owner.
      try {
        Files.write(draft, lines, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        try (FileChannel entries = FileChannel.open(folder)) {
          entries.force(true);
        }
      }
    } catch (IOException e) {
      throw failure("write", e);
    }
  }

  private ForagerException failure(String verb, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "its folder is missing"
            : cause instanceof AccessDeniedException
                ? "permission denied"
                : String.valueOf(cause.getMessage());
    return new ForagerException(
        ErrorCode.METASTORE_ERROR, "Cannot " + verb + " key file " + path + ": " + reason, cause);
  }
}
