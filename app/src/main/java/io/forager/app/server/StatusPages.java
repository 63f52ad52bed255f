package io.forager.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.forager.app.gateway.Gateway;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.listener.ListenerAddress;
import io.forager.metastore.internal.listener.ListenerSecurity;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Serves {@code /health} and {@code /metrics}, on the same address as Thrift. */
final class StatusPages implements AutoCloseable {
  static final String PORT = "forager.http.port";

  private static final int PROBE_SECONDS = 2;
  private static final String JSON = "application/json";

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile @Nullable MetastoreServer server;
  private volatile @Nullable Gateway gateway;
  private Future<?> probe = CompletableFuture.completedFuture(null);

  StatusPages(Settings settings) {
    // The JDK's server has no other way to be limited.
    System.setProperty("sun.net.httpserver.maxReqTime", "10");
    System.setProperty("jdk.httpserver.maxConnections", "200");
    InetSocketAddress address =
        new InetSocketAddress(
            ListenerAddress.of(settings, ListenerSecurity.ofMetastore(settings)).getAddress(),
            ListenerAddress.port(settings.get(PORT).orElse("9084")));
    try {
      http = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR,
          "Cannot listen on HTTP port %d: %s. Pick another with --http-port"
              .formatted(address.getPort(), e.getMessage()),
          e);
    }
    http.setExecutor(threads);
    http.createContext("/", this::answer);
    http.start();
  }

  String uri() {
    String host = http.getAddress().getHostString();
    return "http://%s:%d"
        .formatted(host.contains(":") ? "[" + host + "]" : host, http.getAddress().getPort());
  }

  void show(MetastoreServer started, @Nullable Gateway beside) {
    gateway = beside;
    server = started;
  }

  /** Tells load balancers to send no more. */
  void hide() {
    server = null;
  }

  private void answer(HttpExchange exchange) throws IOException {
    MetastoreServer current = server;
    try (exchange) {
      switch (exchange.getRequestURI().getPath()) {
        case "/health" -> {
          if (current != null && isHealthy(current)) {
            send(exchange, HttpURLConnection.HTTP_OK, JSON, "{\"status\":\"UP\"}\n");
          } else {
            send(exchange, HttpURLConnection.HTTP_UNAVAILABLE, JSON, "{\"status\":\"DOWN\"}\n");
          }
        }
        case "/metrics" ->
            send(
                exchange,
                HttpURLConnection.HTTP_OK,
                Metrics.CONTENT_TYPE,
                Metrics.page(current, gateway));
        default ->
            send(
                exchange,
                HttpURLConnection.HTTP_NOT_FOUND,
                "text/plain",
                "See /health and /metrics\n");
      }
    }
  }

  private boolean isHealthy(MetastoreServer current) {
    try {
      probe(current).get(PROBE_SECONDS, TimeUnit.SECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Requests share a probe that is under way, so that none pile up on a database that is down. */
  private synchronized Future<?> probe(MetastoreServer current) {
    if (probe.isDone()) {
      probe = threads.submit(current::checkHealth);
    }
    return probe;
  }

  private static void send(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type);
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
