package io.forager.app.admin;

import io.forager.app.Context;
import io.forager.app.StoreOptions;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.admin.Backups;
import io.forager.metastore.internal.admin.HomeDatabase;
import io.forager.metastore.internal.secret.KeyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Loads a backup, which also moves a catalog from one kind of database to another. */
@Command(
    name = "restore",
    description = {"Loads a backup into a database of any kind.", "Stop its servers first."})
public final class RestoreCommand implements Callable<Integer> {
  private final Context context;

  @Parameters(paramLabel = "FILE", description = "What 'forager backup' wrote.")
  private Path file = Path.of("");

  @Option(names = "--replace", description = "Discards the catalog that the database holds.")
  private boolean replace;

  @Mixin private StoreOptions store = new StoreOptions();

  public RestoreCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    HomeDatabase database = HomeDatabase.of(context.home(), store.settings());
    Backups.Contents contents = Backups.restore(database, file, replace);
    context.text().printf("Restored %s to %s (%s)%n", file, database.address(), contents);
    KeyFile keys = KeyFile.of(database.home(), Home.settings(database.home(), store.settings()));
    if (contents.secretsKey() != null && !keys.ids().contains(contents.secretsKey())) {
      context
          .errors()
          .printf(
              "Its secrets need key %s, which %s lacks. Add it with 'forager secret restore-key FILE'.%n",
              contents.secretsKey(), keys.path());
    }
    return 0;
  }
}
