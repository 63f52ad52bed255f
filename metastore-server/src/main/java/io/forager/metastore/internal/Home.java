package io.forager.metastore.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.WireFormat;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;

/** A home folder, held by this process through a lock that the system releases if it dies. */
public final class Home implements AutoCloseable {
  private static final String LOCK = "lock";
  private static final String SERVER = "server.properties";
  private static final String PRIVATE_FOLDER = "rwx------";

  /** How to reach the server that runs on a home. The token shows that one can open the home. */
  public record RunningServer(
      String uri,
      String gatewayUrl,
      long pid,
      String token,
      WireFormat format,
      Map<String, String> databaseSettings) {
    /** The client settings that match the server's. */
    public Map<String, String> settings() {
      return Map.of(
          "metastore.thrift.framed.transport.enabled",
          Boolean.toString(format.framed()),
          "metastore.thrift.compact.protocol.enabled",
          Boolean.toString(format.compact()));
    }
  }

  private final Path folder;
  private final FileChannel lock;

  private Home(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Makes the folder if need be, and returns its real path. */
  public static Path prepare(Path folder) {
    try {
      return Files.createDirectories(folder).toRealPath();
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** Empty if another process holds the home. */
  static Optional<Home> tryLock(Path folder) {
    try {
      FileChannel channel =
          FileChannel.open(privateFile(folder.resolve(LOCK)), StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        return Optional.empty();
      }
      channel
          .truncate(0)
          .write(ByteBuffer.wrap(Long.toString(ProcessHandle.current().pid()).getBytes(UTF_8)));
      Files.deleteIfExists(folder.resolve(SERVER));
      return Optional.of(new Home(folder, channel));
    } catch (IOException e) {
      throw unusable(folder, e);
    } catch (OverlappingFileLockException e) {
      throw new ForagerException(
          ErrorCode.HOME_IN_USE,
          "Home " + folder + " is in use by another copy of Forager in this JVM",
          e);
    }
  }

  /** Only for a home that this process does not hold: closing the lock file would release it. */
  static ForagerException inUse(Path folder) {
    try {
      String holder =
          runningServer(folder).map(server -> "the server at " + server.uri + ", ").orElse("");
      return new ForagerException(
          ErrorCode.HOME_IN_USE,
          "Home "
              + folder
              + " is in use by "
              + holder
              + "process "
              + Files.readString(folder.resolve(LOCK))
              + ". Stop that, or share the home through one server");
    } catch (IOException e) {
      return unusable(folder, e);
    }
  }

  /** The server that has announced itself on a home; after a crash it may be gone. */
  public static Optional<RunningServer> runningServer(Path folder) {
    Map<String, String> values = readProperties(folder.resolve(SERVER));
    return Optional.ofNullable(values.get("uri"))
        .map(
            uri ->
                new RunningServer(
                    uri,
                    values.getOrDefault("gateway", ""),
                    Long.parseLong(values.getOrDefault("pid", "0")),
                    values.getOrDefault("token", ""),
                    new WireFormat(
                        Boolean.parseBoolean(values.get("framed")),
                        Boolean.parseBoolean(values.get("compact"))),
                    values.keySet().stream()
                        .filter(name -> name.startsWith("forager.db."))
                        .collect(Collectors.toMap(name -> name, values::get))));
  }

  /** The server that still holds a home. Only for a home that this process does not hold. */
  public static Optional<RunningServer> liveServer(Path folder) {
    if (!Files.exists(folder.resolve(SERVER))) {
      return Optional.empty();
    }
    // Taking the lock removes the announcement of a server that has died.
    tryLock(folder).ifPresent(Home::close);
    return runningServer(folder);
  }

  /** Holds a home without opening its catalog. */
  public static Home lock(Path folder) {
    return tryLock(folder).orElseThrow(() -> inUse(folder));
  }

  /** The settings in the home's {@code forager.properties}, under the given ones. */
  public static Settings settings(Path folder, Map<String, String> overrides) {
    Map<String, String> settings = ownSettings(folder);
    settings.putAll(overrides);
    return Settings.forHome(settings);
  }

  static Map<String, String> ownSettings(Path folder) {
    return readProperties(folder.resolve("forager.properties"));
  }

  Path folder() {
    return folder;
  }

  /** The embedded database's file, in a folder that only the home's owner can enter. */
  public static Path databaseFile(Path folder) {
    privateSubfolder(folder, "dropped");
    return privateSubfolder(folder, "metastore").resolve("catalog.db");
  }

  /** Makes a folder in a home, if need be, that only the home's owner can enter. */
  public static Path privateSubfolder(Path folder, String name) {
    try {
      return Files.createDirectories(folder.resolve(name), permissions(folder, PRIVATE_FOLDER));
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  public void announce(RunningServer server) {
    Properties values = new Properties();
    values.putAll(server.databaseSettings);
    values.putAll(
        Map.of(
            "uri",
            server.uri,
            "gateway",
            server.gatewayUrl,
            "pid",
            Long.toString(server.pid),
            "token",
            server.token,
            "framed",
            Boolean.toString(server.format.framed()),
            "compact",
            Boolean.toString(server.format.compact())));
    try {
      Path draft = privateFile(folder.resolve(SERVER + ".new"));
      try (Writer out = Files.newBufferedWriter(draft)) {
        values.store(out, null);
      }
      Files.move(draft, folder.resolve(SERVER), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  public void withdrawAnnouncement() {
    try {
      Files.deleteIfExists(folder.resolve(SERVER));
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  private static Map<String, String> readProperties(Path file) {
    Properties properties = new Properties();
    try {
      String text = Files.readString(file);
      if (text.indexOf(0)
          >= 0) { // UTF-16 without a byte order mark decodes, as letters between NULs.
        throw new CharacterCodingException();
      }
      // Some editors begin a UTF-8 file with a byte order mark.
      properties.load(new StringReader(text.replaceFirst("^\\uFEFF", "")));
    } catch (NoSuchFileException absent) {
      return new HashMap<>();
    } catch (CharacterCodingException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, file + " is not UTF-8 text; save it in that encoding", e);
    } catch (IOException | IllegalArgumentException e) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "Cannot read " + file + ": " + e, e);
    }
    Map<String, String> values = new HashMap<>();
    properties
        .stringPropertyNames()
        .forEach(name -> values.put(name, properties.getProperty(name)));
    return values;
  }

  private static Path privateFile(Path file) throws IOException {
    try {
      return Files.createFile(file, permissions(file, "rw-------"));
    } catch (FileAlreadyExistsException madeBefore) {
      return file;
    }
  }

  private static FileAttribute<?>[] permissions(Path path, String permissions) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  private static ForagerException unusable(Path folder, IOException cause) {
    String reason =
        cause instanceof FileAlreadyExistsException
            ? "it is a file"
            : cause instanceof AccessDeniedException
                ? "permission denied"
                : String.valueOf(cause.getMessage());
    return new ForagerException(
        ErrorCode.METASTORE_ERROR, "Cannot use " + folder + " as a home folder: " + reason, cause);
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }
}
