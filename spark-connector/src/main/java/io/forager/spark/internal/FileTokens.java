package io.forager.spark.internal;

import io.forager.catalog.internal.Identity;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.files.HadoopFileSystems;
import io.forager.scan.internal.storage.FileStores;
import io.forager.scan.internal.table.DataFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Delegation tokens for the file systems that a task touches. They travel inside the task, which
 * Spark neither logs nor shows, since a standalone cluster hands out none of its own.
 */
public final class FileTokens implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<byte[]> credentials;

  private FileTokens(List<byte[]> credentials) {
    this.credentials = credentials;
  }

  /** Gives them to this executor's Hadoop user. */
  public void install() {
    try {
      for (byte[] stored : credentials) {
        Credentials tokens = new Credentials();
        tokens.readFields(new DataInputStream(new ByteArrayInputStream(stored)));
        UserGroupInformation.getCurrentUser().addCredentials(tokens);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gets tokens with the driver's Kerberos login. */
  static final class Issuer {
    /** A token that nobody renews lasts for a day. */
    private static final Duration REUSE = Duration.ofHours(1);

    private record Issued(byte[] credentials, Instant until) {}

    private final Settings settings;
    private final Map<String, Issued> byRoot = new HashMap<>();

    Issuer(Settings settings) {
      this.settings = settings;
    }

    synchronized FileTokens forPaths(Stream<String> paths) {
      return new FileTokens(
          paths
              .filter(path -> !FileStores.isLocal(path) && Identity.isHadoopSecured(settings))
              .map(path -> path.replaceFirst("^([^/]*//[^/]*).*", "$1/"))
              .distinct()
              .map(this::forRoot)
              .toList());
    }

    private byte[] forRoot(String root) {
      Issued issued = byRoot.get(root);
      if (issued == null || issued.until.isBefore(Instant.now())) {
        try {
          issued = new Issued(issue(root), Instant.now().plus(REUSE));
        } catch (IOException e) {
          throw DataFiles.unreadable(root, e);
        }
        byRoot.put(root, issued);
      }
      return issued.credentials;
    }

    /**
     * A driver that has only tokens itself can get no more, and its executors have the same ones.
     */
    private byte[] issue(String root) throws IOException {
      Credentials tokens = new Credentials();
      HadoopFileSystems fileSystems = new HadoopFileSystems(settings);
      try {
        fileSystems.call(
            root,
            (fileSystem, path) -> {
              UserGroupInformation user = UserGroupInformation.getCurrentUser();
              return Objects.requireNonNullElse(user.getRealUser(), user).hasKerberosCredentials()
                  ? fileSystem.addDelegationTokens(user.getShortUserName(), tokens).length
                  : 0;
            });
      } finally {
        fileSystems.close();
      }
      ByteArrayOutputStream stored = new ByteArrayOutputStream();
      tokens.write(new DataOutputStream(stored));
      return stored.toByteArray();
    }
  }
}
