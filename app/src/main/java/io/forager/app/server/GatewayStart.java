package io.forager.app.server;

import io.forager.app.gateway.Gateway;
import io.forager.app.gateway.SqlService;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the SQL gateway beside the metastore, if it is wanted. */
final class GatewayStart {
  private static final Logger LOG = LoggerFactory.getLogger(GatewayStart.class);

  private GatewayStart() {}

  /**
   * A gateway whose port is named must start. One that nobody asked for gives way, as on a machine
   * where HiveServer2 has the port or the settings.
   */
  static @Nullable Gateway on(SqlService service, Settings settings) {
    Optional<String> port = settings.get(Gateway.PORT);
    if (port.filter(Gateway.OFF::equalsIgnoreCase).isPresent()) {
      return null;
    }
    try {
      return new Gateway(service, settings);
    } catch (ForagerException e) {
      if (port.isPresent()) {
        throw new ForagerException(e.code(), "The SQL gateway cannot start. " + e.getMessage(), e);
      }
      LOG.warn("The SQL gateway is off. {}", e.getMessage());
      return null;
    }
  }
}
