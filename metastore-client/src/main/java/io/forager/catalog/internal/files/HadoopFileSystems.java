package io.forager.catalog.internal.files;

import io.forager.catalog.internal.Identity;
import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/** Instances of Hadoop's file systems that nothing else in the JVM shares. */
public final class HadoopFileSystems {
  /** Work on a path. */
  public interface Call<T> {
    T run(FileSystem fileSystem, Path path) throws IOException;
  }

  private static final String S3A = "org.apache.hadoop.fs.s3a.S3AFileSystem";

  private final Configuration configuration;
  private final Map<String, FileSystem> byRoot = new HashMap<>();
  private boolean closed;

  private final Identity identity;

  public HadoopFileSystems(Settings settings) throws IOException {
    identity = Identity.forFiles(settings);
    configuration = new Configuration(settings.hadoop());
    // Hadoop's own default waits a quarter of an hour for a NameNode that does not answer.
    setDefault("ipc.client.connect.max.retries.on.timeouts", "2");
    // Tables made on EMR, or before Hadoop 3, spell S3 in these ways.
    setDefault("fs.s3.impl", S3A);
    setDefault("fs.s3n.impl", S3A);
    // The formats plan their own reads, which the default stream would try to guess and cache.
    setDefault("fs.s3a.input.stream.type", "classic");
    if (!Identity.isHadoopSecured(settings)) {
      // Another warehouse, or a secured metastore, may have turned on the JVM's Kerberos switch.
      setDefault("ipc.client.fallback-to-simple-auth-allowed", "true");
    }
  }

  public Identity identity() {
    return identity;
  }

  /** Runs a call as the identity that the settings name. */
  public <T> T call(String location, Call<T> call) throws IOException {
    Path path = new Path(location);
    return identity.run(root(path), () -> call.run(holding(path), path));
  }

  /** The scheme and authority. */
  private static String root(Path path) {
    URI uri = path.toUri();
    return uri.getScheme() + "://" + Objects.toString(uri.getAuthority(), "");
  }

  private synchronized FileSystem holding(Path path) throws IOException {
    if (closed) {
      throw new IOException("The warehouse is closed");
    }
    FileSystem fileSystem = byRoot.get(root(path));
    if (fileSystem == null) {
      fileSystem = connect(path);
      byRoot.put(root(path), fileSystem);
    }
    return fileSystem;
  }

  public synchronized void close() {
    closed = true;
    byRoot.forEach(
        (root, fileSystem) -> {
          try {
            fileSystem.close();
          } catch (IOException e) {
            LoggerFactory.getLogger(HadoopFileSystems.class).warn("Cannot close {}", root, e);
          }
        });
    byRoot.clear();
  }

  private FileSystem connect(Path path) throws IOException {
    try {
      return FileSystem.newInstance(path.toUri(), configuration);
    } catch (RuntimeException e) {
      String reason = e.getMessage();
      if (e.getCause() instanceof UnknownHostException) {
        reason = "the host is unknown. If it is a name service, set HADOOP_CONF_DIR";
      } else if (e.getCause() instanceof ClassNotFoundException && e.toString().contains(S3A)) {
        reason = "S3 needs the add-on hadoop-aws on the class path";
      }
      throw new IOException("Cannot connect to " + root(path) + ": " + reason, e);
    }
  }

  private void setDefault(String name, String value) {
    String[] sources = configuration.getPropertySources(name);
    if (sources == null || List.of(sources).contains("core-default.xml")) {
      configuration.set(name, value);
    }
  }
}
