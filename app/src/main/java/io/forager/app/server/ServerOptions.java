package io.forager.app.server;

import io.forager.app.StoreOptions;
import io.forager.app.gateway.Gateway;
import io.forager.app.http.WebServer;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.listener.ListenerAddress;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code serve} and {@code start}. */
public final class ServerOptions {
  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Default: 127.0.0.1. Any other needs authentication, or a trusted network.")
  private @Nullable String host;

  @Option(
      names = "--port",
      paramLabel = "N",
      converter = Port.class,
      description = "Thrift's port; 0 picks a free one. Default: 9083.")
  private @Nullable String port;

  @Option(
      names = "--http-port",
      paramLabel = "N",
      converter = Port.class,
      description = "The port of the REST API, the console, /health and /metrics. Default: 9084.")
  private @Nullable String httpPort;

  @Option(
      names = "--sql-port",
      paramLabel = "N",
      converter = PortOrOff.class,
      description = "The SQL gateway's port, or 'off'. Default: 10000.")
  private @Nullable String sqlPort;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The gateway's threads. Default: all cores.")
  private @Nullable String threads;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "The gateway's budget, such as 2g. Default: 40%% of the heap.")
  private @Nullable String memory;

  @Mixin private StoreOptions store = new StoreOptions();

  Map<String, String> settings() {
    Map<String, String> settings = store.settings();
    Optional.ofNullable(host).ifPresent(value -> settings.put(ListenerAddress.HOST, value));
    Optional.ofNullable(port).ifPresent(value -> settings.put(ListenerAddress.PORT, value));
    Optional.ofNullable(httpPort).ifPresent(value -> settings.put(WebServer.PORT, value));
    Optional.ofNullable(sqlPort).ifPresent(value -> settings.put(Gateway.PORT, value));
    Optional.ofNullable(threads).ifPresent(value -> settings.put(Gateway.THREADS, value));
    Optional.ofNullable(memory).ifPresent(value -> settings.put(Gateway.MEMORY, value));
    return settings;
  }

  /** Reads a port, or {@code off}. */
  public static final class PortOrOff implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      return text.equalsIgnoreCase(Gateway.OFF) ? text : new Port().convert(text);
    }
  }

  /** Reads a port. */
  public static final class Port implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        return Integer.toString(ListenerAddress.port(text));
      } catch (ForagerException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
