package io.forager.metastore.internal.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.jar.Manifest;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.plugin.Bundle;
import org.datanucleus.plugin.NonManagedPluginRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Finds DataNucleus's plug-ins by their URLs. Its own registry takes each jar for a file, which one
 * inside a Spring Boot jar is not.
 */
public final class NestedJarPlugins extends NonManagedPluginRegistry {
  /** A host's class path may list a jar twice, as through a manifest. */
  private static final String ON_DUPLICATE = "NONE";

  public NestedJarPlugins(ClassLoaderResolver classes) {
    super(classes, ON_DUPLICATE, true);
  }

  @Override
  protected @Nullable Bundle registerBundle(URL plugin) {
    if (!plugin.getProtocol().equals("jar")) {
      return super.registerBundle(plugin);
    }
    try {
      JarURLConnection jar = (JarURLConnection) plugin.openConnection();
      Manifest manifest = jar.getManifest();
      return manifest == null ? null : registerBundle(manifest, jar.getJarFileURL());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + plugin, e);
    }
  }
}
