package io.forager.app.secret;

import io.forager.app.Context;
import io.forager.app.output.Shown;
import io.forager.app.query.QueryOptions;
import io.forager.catalog.secret.Secrets;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A subcommand that opens the metastore and acts on its secrets. */
abstract class SecretAction implements Callable<Integer> {
  final Context context;

  @Mixin private QueryOptions options = new QueryOptions();

  SecretAction(Context context) {
    this.context = context;
  }

  abstract void run(Secrets secrets) throws IOException;

  /** Does what may wait for a person, before the home is locked. */
  void prepare() throws IOException {}

  @Override
  public final Integer call() throws IOException {
    prepare();
    try (Warehouse warehouse = options.open(context)) {
      run(Secrets.of(warehouse.catalog()));
    }
    return 0;
  }

  final <T> void print(List<T> items, List<Shown<T>> columns) throws IOException {
    Shown.print(items, columns, options.format(), context.output());
  }

  abstract static class OnScope extends SecretAction {
    @Parameters(index = "0", paramLabel = "SCOPE")
    String scope = "";

    OnScope(Context context) {
      super(context);
    }
  }

  abstract static class OnKey extends OnScope {
    @Parameters(index = "1", paramLabel = "KEY")
    String key = "";

    OnKey(Context context) {
      super(context);
    }
  }
}
