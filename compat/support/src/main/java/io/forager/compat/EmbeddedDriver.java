package io.forager.compat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;

/**
 * The JDBC driver on an embedded home. It has a class loader of its own, since a peer brings other
 * versions of its libraries; until it is closed, that is the thread's context loader.
 */
public final class EmbeddedDriver implements AutoCloseable {
  private final ClassLoader usual = Thread.currentThread().getContextClassLoader();
  private final URLClassLoader loader;
  private final Driver driver;
  private final String url;

  public EmbeddedDriver(Path home) throws IOException, InterruptedException {
    List<URL> jars = new ArrayList<>();
    for (String jar : Forager.run("classpath").strip().split(File.pathSeparator, -1)) {
      jars.add(Path.of(jar).toUri().toURL());
    }
    loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    driver =
        ServiceLoader.load(Driver.class, loader).stream()
            .filter(provider -> provider.type().getName().startsWith("io.forager."))
            .findFirst()
            .orElseThrow()
            .get();
    url = "jdbc:forager:embedded:" + home;
  }

  public Connection connect() throws SQLException {
    return driver.connect(url, new Properties());
  }

  @Override
  public void close() throws IOException {
    Thread.currentThread().setContextClassLoader(usual);
    loader.close();
  }
}
