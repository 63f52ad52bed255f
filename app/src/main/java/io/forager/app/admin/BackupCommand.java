package io.forager.app.admin;

import io.forager.app.Context;
import io.forager.app.StoreOptions;
import io.forager.metastore.internal.admin.Backups;
import io.forager.metastore.internal.admin.HomeDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Saves the catalog, though not the tables' files. */
@Command(name = "backup", description = "Saves the catalog to a file, also while the server runs.")
public final class BackupCommand implements Callable<Integer> {
  private final Context context;

  @Parameters(paramLabel = "FILE", description = "A new file.")
  private Path file = Path.of("");

  @Mixin private StoreOptions store = new StoreOptions();

  public BackupCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    HomeDatabase database = HomeDatabase.of(context.home(), store.settings());
    Backups.Contents contents = Backups.write(database, file);
    context.text().printf("Saved %s to %s (%s)%n", database.address(), file, contents);
    if (contents.secretsKey() != null) {
      context
          .errors()
          .printf(
              "Its secrets need key %s, which is not in it. Save that with 'forager secret backup-key FILE'.%n",
              contents.secretsKey());
    }
    return 0;
  }
}
