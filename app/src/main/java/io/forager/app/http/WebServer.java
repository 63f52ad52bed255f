package io.forager.app.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.Tls;
import io.forager.metastore.internal.listener.ListenerAddress;
import io.forager.metastore.internal.listener.ListenerSecurity;
import io.forager.metastore.internal.listener.ServerTls;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The HTTP port, on the same host as Thrift's and with the same TLS. */
public final class WebServer implements AutoCloseable {
  public static final String PORT = "forager.http.port";

  private static final int DRAIN_SECONDS = 10;

  /** The JDK's server has no other way to be set. An operator's own {@code -D} wins. */
  private static final Map<String, String> TUNING =
      Map.of(
          "sun.net.httpserver.maxReqTime", "30",
          "sun.net.httpserver.maxRspTime", "3600",
          "sun.net.httpserver.maxReqHeaderSize", "65536",
          // A client that is cut off while it sends does not read why it was refused.
          "sun.net.httpserver.drainAmount", Integer.toString(8 * Request.MAX_BODY_BYTES),
          "sun.net.httpserver.nodelay", "true",
          "jdk.httpserver.maxConnections", "500");

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final boolean trustedNetwork;
  private final List<Route> always;

  /** Each call of the site holds the read lock. */
  private final ReadWriteLock calls = new ReentrantReadWriteLock();

  private @Nullable Supplier<Site> opening;
  private @Nullable Site site;

  /** Listens at once. The routes given need no sign-in, and answer while no site is open. */
  public WebServer(Settings settings, List<Route> always) {
    this.always = always;
    this.trustedNetwork = Tls.isNetworkTrusted(settings);
    TUNING.forEach(System.getProperties()::putIfAbsent);
    ListenerSecurity security = ListenerSecurity.ofMetastore(settings);
    InetSocketAddress address =
        ListenerAddress.of(
            ListenerAddress.host(settings), settings.get(PORT).orElse("9084"), security);
    try {
      http = listen(address, security.tls());
    } catch (IOException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR,
          "Cannot listen on HTTP port %d: %s. Pick another with --http-port"
              .formatted(address.getPort(), e.getMessage()),
          e);
    }
    http.setExecutor(threads);
    http.createContext("/", this::handle);
    http.start();
  }

  private static HttpServer listen(InetSocketAddress address, @Nullable ServerTls tls)
      throws IOException {
    if (tls == null) {
      return HttpServer.create(address, 0);
    }
    HttpsServer https = HttpsServer.create(address, 0);
    https.setHttpsConfigurator(
        new HttpsConfigurator(tls.context()) {
          @Override
          public void configure(HttpsParameters connection) {
            connection.setSSLParameters(tls.parameters());
          }
        });
    return https;
  }

  public String uri() {
    String host = http.getAddress().getHostString();
    return "%s://%s:%d"
        .formatted(
            http instanceof HttpsServer ? "https" : "http",
            host.contains(":") ? "[" + host + "]" : host,
            http.getAddress().getPort());
  }

  /** The site is made at its first request, so that it costs an idle server nothing. */
  public synchronized void open(Supplier<Site> maker) {
    opening = maker;
  }

  /** Refuses further calls of the site, and gives those under way a while to finish. */
  public void shut() {
    synchronized (this) {
      opening = null;
      site = null;
    }
    try {
      if (calls.writeLock().tryLock(DRAIN_SECONDS, TimeUnit.SECONDS)) {
        calls.writeLock().unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Site site() {
    if (site == null) {
      if (opening == null) {
        throw HttpFailure.unavailable("The server is starting or stopping");
      }
      site = opening.get();
    }
    return site;
  }

  private void handle(HttpExchange exchange) throws IOException {
    Lock call = calls.readLock();
    // Unlike lock(), this never queues behind shut(), so /health goes on answering.
    boolean counted = call.tryLock();
    try {
      Response response;
      try {
        response = answer(exchange);
      } catch (RuntimeException e) {
        response = HttpFailure.of(e).response();
      }
      response.send(exchange);
    } finally {
      if (counted) {
        call.unlock();
      }
    }
  }

  private Response answer(HttpExchange exchange) {
    String path = exchange.getRequestURI().getRawPath();
    String method =
        exchange.getRequestMethod().equals("HEAD") ? "GET" : exchange.getRequestMethod();
    List<String> segments =
        Stream.of(path.split("/", -1))
            .map(segment -> Request.decode(segment.replace("+", "%2B")))
            .toList();
    boolean isStatus = always.stream().anyMatch(route -> route.match(segments).isPresent());
    Set<String> allowed = new TreeSet<>();
    for (Route route : isStatus ? always : site().routes()) {
      Optional<Map<String, String>> variables = route.match(segments);
      if (variables.isPresent() && route.method().equals(method)) {
        Request request = new Request(exchange, trustedNetwork, variables.get());
        if (route.needsSignIn()) {
          site().signIn(request);
        }
        return route.handler().apply(request);
      }
      variables.ifPresent(found -> allowed.add(route.method()));
    }
    if (allowed.isEmpty()) {
      throw new HttpFailure(
          HttpURLConnection.HTTP_NOT_FOUND,
          "ENDPOINT_NOT_FOUND",
          "There is nothing at " + path + "; /api/docs lists the API");
    }
    String methods = String.join(", ", allowed);
    return new HttpFailure(
            HttpURLConnection.HTTP_BAD_METHOD, "METHOD_NOT_ALLOWED", path + " takes " + methods)
        .response()
        .withHeader("Allow", methods);
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
