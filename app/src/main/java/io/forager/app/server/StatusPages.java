package io.forager.app.server;

import io.forager.app.gateway.Gateway;
import io.forager.app.http.Response;
import io.forager.app.http.Route;
import io.forager.metastore.MetastoreServer;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Answers {@code /health} and {@code /metrics}. */
final class StatusPages implements AutoCloseable {

  private static final int PROBE_SECONDS = 2;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile @Nullable MetastoreServer server;
  private volatile @Nullable Gateway gateway;
  private Future<?> probe = CompletableFuture.completedFuture(null);

  List<Route> routes() {
    return List.of(
        Route.get("/health", "Tell whether the database answers")
            .needsNoSignIn()
            .answers(request -> health()),
        Route.get("/metrics", "Give figures for Prometheus")
            .needsNoSignIn()
            .answers(
                request -> Response.text(Metrics.CONTENT_TYPE, Metrics.page(server, gateway))));
  }

  void show(MetastoreServer started, @Nullable Gateway beside) {
    gateway = beside;
    server = started;
  }

  /** Tells load balancers to send no more. */
  void hide() {
    server = null;
  }

  private Response health() {
    MetastoreServer current = server;
    return current != null && isHealthy(current)
        ? Response.text(Response.JSON, "{\"status\":\"UP\"}\n")
        : Response.text(Response.JSON, "{\"status\":\"DOWN\"}\n")
            .withStatus(HttpURLConnection.HTTP_UNAVAILABLE);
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

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
