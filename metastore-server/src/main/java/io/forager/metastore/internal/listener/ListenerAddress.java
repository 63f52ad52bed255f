package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import java.net.InetSocketAddress;

/** Where the settings tell the server to listen. */
public final class ListenerAddress {
  public static final String HOST = "forager.host";
  public static final String PORT = "forager.port";

  private ListenerAddress() {}

  /** The metastore's address. Fails unless {@code security} makes it safe to listen there. */
  public static InetSocketAddress of(Settings settings, ListenerSecurity security) {
    return of(
        host(settings),
        settings.get(PORT, "metastore.thrift.port", "hive.metastore.port").orElse("9083"),
        security);
  }

  public static InetSocketAddress of(String host, String port, ListenerSecurity security) {
    InetSocketAddress address = new InetSocketAddress(host, port(port));
    if (address.isUnresolved()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Cannot listen on " + host + ": unknown host");
    }
    security.permit(address);
    return address;
  }

  public static String host(Settings settings) {
    return settings
        .get(HOST, "metastore.thrift.bind.host", "hive.metastore.thrift.bind.host")
        .orElse("127.0.0.1");
  }

  public static int port(String text) {
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 0xffff) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Port " + text + " is not a number from 0 to 65535");
    }
    return Integer.parseInt(text);
  }
}
