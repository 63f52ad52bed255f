package io.forager.app.secret;

import io.forager.app.Context;
import io.forager.app.StoreOptions;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.secret.KeyFile;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands on the key that encrypts the secrets. */
final class Keys {
  private Keys() {}

  @Command(
      name = "rotate-key",
      description =
          "Encrypts all secrets with a new key. Old keys stay in the file, for old backups.")
  static final class Rotate extends SecretAction {
    static final class Step {
      @Option(
          names = "--prepare",
          description = "Only adds the key, to be copied to other servers, and prints its id.")
      private boolean prepare;

      @Option(names = "--to", paramLabel = "ID", description = "Uses a key that is in the file.")
      private @Nullable String id;
    }

    @ArgGroup private Step step = new Step();

    Rotate(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) {
      String id = step.id == null ? secrets.addEncryptionKey() : step.id;
      if (step.prepare) {
        context.text().println(id);
      } else {
        context
            .text()
            .printf("Encrypted the secrets (%,d) with key %s%n", secrets.useEncryptionKey(id), id);
      }
      if (step.id == null) {
        context
            .errors()
            .println(
                "Save the new key with 'forager secret backup-key FILE', and give it to any other server.");
      }
    }
  }

  /** Works on the files alone, so that a server may run or not. */
  private abstract static class OnFiles implements Callable<Integer> {
    private final Context context;

    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Mixin private StoreOptions store = new StoreOptions();

    OnFiles(Context context) {
      this.context = context;
    }

    abstract boolean saves();

    @Override
    public final Integer call() {
      Path home = Home.prepare(context.home());
      KeyFile own = KeyFile.of(home, Home.settings(home, store.settings()));
      KeyFile target = saves() ? new KeyFile(file) : own;
      int added = target.addFrom(saves() ? own : new KeyFile(file));
      context
          .text()
          .printf(
              "%s holds keys %s (new: %d)%n",
              target.path(), String.join(", ", target.ids()), added);
      return 0;
    }
  }

  @Command(name = "backup-key", description = "Adds the home's encryption keys to a private file.")
  static final class Backup extends OnFiles {
    Backup(Context context) {
      super(context);
    }

    @Override
    boolean saves() {
      return true;
    }
  }

  @Command(name = "restore-key", description = "Adds a file's encryption keys to the home's.")
  static final class Restore extends OnFiles {
    Restore(Context context) {
      super(context);
    }

    @Override
    boolean saves() {
      return false;
    }
  }
}
