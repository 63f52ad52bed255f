package io.forager.metastore.internal.admin;

import com.zaxxer.hikari.HikariDataSource;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.store.DatabasePool;
import io.forager.schema.Dialect;
import io.forager.schema.Schema;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteDataSource;

/**
 * A backup is a gzipped SQLite database with the metastore's schema, whichever database it came
 * from. So later releases read it through the usual migrations, and gzip's checksum guards it.
 */
public final class Backups {
  private static final int BUFFER_BYTES = 64 << 10;

  private static final int FIRST_VERSION_WITH_SECRETS = 8;

  /** What a backup holds, in brief, and the id of the key that its secrets need, if it has any. */
  public record Contents(
      long databases, long tables, long partitions, @Nullable String secretsKey) {
    private static Contents of(Connection connection, int version) throws SQLException {
      return new Contents(
          count(connection, "forager_databases WHERE catalog_name <> 'main' OR name <> 'default'"),
          count(connection, "forager_tables"),
          count(connection, "forager_partitions WHERE table_id IN (SELECT id FROM forager_tables)"),
          version < FIRST_VERSION_WITH_SECRETS
              ? null
              : TableCopier.strings(connection, "SELECT MIN(key_id) FROM forager_secrets").get(0));
    }

    @Override
    public String toString() {
      return "databases: %,d, tables: %,d, partitions: %,d"
          .formatted(databases, tables, partitions);
    }
  }

  private Backups() {}

  /**
   * Writes the catalog as it is at one moment. The file appears whole, and private to its owner.
   */
  public static Contents write(HomeDatabase database, Path file) throws IOException {
    int version = database.installedVersion();
    if (version == 0) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Database " + database.address() + " holds no catalog to back up");
    }
    Path folder = file.toAbsolutePath().resolve("..").normalize();
    if (Files.exists(file) || !Files.isDirectory(folder)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Cannot write "
              + file
              + (Files.exists(file) ? ": it exists already" : ": its folder is missing"));
    }
    Path snapshot = Files.createTempFile(folder, ".forager-backup", ".db");
    Path draft = Files.createTempFile(folder, ".forager-backup", ".gz");
    try {
      Contents contents = takeSnapshot(database, version, sqlite(snapshot));
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(draft), BUFFER_BYTES)) {
        Files.copy(snapshot, out);
      }
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(draft, file);
      return contents;
    } catch (SQLException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR,
          "Cannot back up " + database.address() + ": " + e.getMessage(),
          e);
    } finally {
      Files.deleteIfExists(snapshot);
      Files.deleteIfExists(draft);
    }
  }

  /**
   * Replaces the catalog in one transaction. One that is in use is refused unless {@code replace}.
   */
  public static Contents restore(HomeDatabase database, Path file, boolean replace)
      throws IOException {
    Home held = Home.lock(database.home());
    Path snapshot = Home.privateSubfolder(database.home(), "metastore").resolve("restoring.db");
    try (held) {
      try {
        return load(unpack(file, snapshot), database, replace);
      } finally {
        Files.deleteIfExists(snapshot);
      }
    } catch (SQLException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR,
          "Cannot restore " + file + " to " + database.address() + ": " + e.getMessage(),
          e);
    }
  }

  private static Contents takeSnapshot(HomeDatabase database, int version, DataSource snapshot)
      throws SQLException {
    Schema.upgrade(snapshot, Dialect.SQLITE, version);
    try (HikariDataSource live = DatabasePool.connect(database.address());
        Connection source = live.getConnection();
        Connection target = snapshot.getConnection()) {
      new TableCopier(target).copy(source, target);
      target.commit();
      return Contents.of(target, version);
    }
  }

  /** Returns the backup's database, migrated to this release's schema. */
  private static DataSource unpack(Path file, Path snapshot) throws IOException {
    DataSource backup = sqlite(snapshot);
    String damaged = file + " is not a Forager backup, or is damaged";
    int version;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file), BUFFER_BYTES)) {
      Files.copy(in, snapshot, StandardCopyOption.REPLACE_EXISTING);
      try (Connection connection = backup.getConnection()) {
        version = Schema.installedVersion(connection);
      }
    } catch (ZipException | EOFException | SQLException e) {
      throw new ForagerException(ErrorCode.FILE_CORRUPT, damaged, e);
    }
    if (version == 0) {
      throw new ForagerException(ErrorCode.FILE_CORRUPT, damaged);
    }
    if (version > Schema.CURRENT_VERSION) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, file + " has schema version " + version + ". Use a newer Forager");
    }
    if (version < Schema.CURRENT_VERSION) {
      Schema.upgrade(backup, Dialect.SQLITE, Schema.CURRENT_VERSION);
    }
    return backup;
  }

  private static Contents load(DataSource backup, HomeDatabase database, boolean replace)
      throws SQLException {
    new DatabasePool(database.address()).close(); // Installs or upgrades the schema.
    try (HikariDataSource live = DatabasePool.connect(database.address());
        Connection target = live.getConnection();
        Connection source = backup.getConnection()) {
      Contents present = Contents.of(target, Schema.CURRENT_VERSION);
      if (!replace
          && (present.databases > 1
              || present.tables
                      + count(target, "forager_functions")
                      + count(target, "forager_principals WHERE id > 0")
                      + count(target, "forager_locations")
                      + count(target, "forager_pipelines")
                      + count(target, "forager_source_files")
                      + count(target, "forager_secret_scopes")
                      + count(target, "forager_connections")
                  > 0)) {
        throw new ForagerException(
            ErrorCode.INVALID_OPERATION,
            "Database %s already holds a catalog (%s). To discard that, add --replace"
                .formatted(database.address(), present));
      }
      new TableCopier(source).copy(source, target);
      // It is now another metastore than the one that import and export last saw.
      try (PreparedStatement rename =
          target.prepareStatement(
              "UPDATE forager_counters SET metastore_id = ? WHERE metastore_id <> ''")) {
        rename.setString(1, UUID.randomUUID().toString());
        rename.executeUpdate();
      }
      target.commit();
      return Contents.of(target, Schema.CURRENT_VERSION);
    }
  }

  private static DataSource sqlite(Path file) {
    SQLiteDataSource database = new SQLiteDataSource();
    database.setUrl("jdbc:sqlite:" + file.toUri());
    return database;
  }

  private static long count(Connection connection, String table) throws SQLException {
    return Long.parseLong(TableCopier.strings(connection, "SELECT COUNT(*) FROM " + table).get(0));
  }
}
