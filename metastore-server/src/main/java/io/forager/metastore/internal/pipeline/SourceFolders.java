package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.PrincipalAccess;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.SourceFileRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.stream.Stream;

/** The tree of source files, and who may read and write where in it. */
public final class SourceFolders {
  private static final int MAX_PATH = 512;
  private static final String USERS = "/Users/";

  private final Transaction transaction;
  private final boolean isAdmin;

  SourceFolders(Transaction transaction) {
    this.transaction = transaction;
    new PrincipalAccess(transaction).requireSignIn("USE_SOURCE_FILE");
    isAdmin = Authorizer.of(transaction).rights().isWorkspaceAdmin();
  }

  /** A path's one spelling, in which the root is empty. */
  public static String normalize(String given) {
    String path = given.replaceFirst("^/Workspace(?=/|$)", "").replaceFirst("/$", "");
    if (!given.startsWith("/")
        || path.length() > MAX_PATH
        || path.chars().anyMatch(Character::isISOControl)
        || Stream.of("//", "/./", "/../").anyMatch((path + "/")::contains)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "'%s' is not a source file's path, such as /Users/NAME/orders.sql, of at most %d characters"
              .formatted(given, MAX_PATH));
    }
    return path;
  }

  boolean mayRead(String path) {
    return !path.startsWith(USERS) || mayWrite(path);
  }

  private boolean mayWrite(String path) {
    String[] parts = path.split("/", -1);
    return isAdmin
        || path.startsWith("/Shared/")
        || (path.startsWith(USERS)
            && PrincipalRows.fold(parts[2])
                .equals(PrincipalRows.fold(transaction.caller().name())));
  }

  void requireRead(String path) {
    if (!mayRead(path)) {
      throw refusal(
          "READ_SOURCE_FILE", path, "may not read " + path + ", in another principal's folder");
    }
  }

  void requireWrite(String action, String path) {
    if (!mayWrite(path)) {
      throw refusal(
          action,
          path,
          "may write only in " + USERS + transaction.caller().name() + " and /Shared, not " + path);
    }
    Audit.change(transaction, action, "FILE", path, "");
  }

  /** The files below a folder that the caller may read, without their text. */
  List<SourceFiles.File> below(String folder) {
    requireRead(folder);
    return new SourceFileRows(transaction)
        .below(folder).stream().filter(file -> mayRead(file.path())).toList();
  }

  private ForagerException refusal(String action, String path, String reason) {
    return Audit.refusal(transaction, action, "FILE", path, reason);
  }
}
