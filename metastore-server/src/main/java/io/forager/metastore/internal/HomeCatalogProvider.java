package io.forager.metastore.internal;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.internal.EmbeddedCatalogProvider;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.service.Requester;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Opens a home's catalog in this JVM, or through the server that runs on it. */
public final class HomeCatalogProvider implements EmbeddedCatalogProvider {
  @Override
  public Catalog open(Path home, Settings settings) {
    Path folder = Home.prepare(home);
    String principal = settings.overrides().getOrDefault(HomeSignIn.ACT_AS, Principal.ADMIN);
    return Metastore.open(
        folder,
        Home.settings(folder, settings.overrides()),
        metastore -> embed(metastore, principal),
        () -> Home.runningServer(folder).flatMap(server -> connect(server, principal)));
  }

  @Override
  public Map<String, String> settings(Path home) {
    return Home.ownSettings(Home.prepare(home));
  }

  private static Catalog embed(Metastore metastore, String principal) {
    try {
      return new EmbeddedCatalog(
          new Requester(metastore, metastore.authenticator().inHome(principal)), metastore::close);
    } catch (RuntimeException e) {
      metastore.close();
      throw e;
    }
  }

  private static Optional<Catalog> connect(Home.RunningServer server, String principal) {
    try {
      return Optional.of(
          Catalogs.connect(
              server.uri(),
              new HomeSignIn(server.token(), principal, "", false).addTo(server.settings())));
    } catch (ForagerException e) {
      if (e.code() == ErrorCode.AUTHENTICATION_FAILED) {
        throw e;
      }
      return Optional.empty(); // It is stopping, or gone.
    }
  }
}
