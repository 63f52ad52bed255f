package io.forager.app.server;

import io.forager.app.gateway.Gateway;
import io.forager.metastore.CallStatistics;
import io.forager.metastore.MetastoreServer;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The server's and the JVM's figures, in Prometheus's text format. */
final class Metrics {
  static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private final StringBuilder page = new StringBuilder();

  private Metrics() {}

  /** Has only the JVM's while the server is starting or stopping. */
  static String page(@Nullable MetastoreServer server, @Nullable Gateway gateway) {
    Metrics metrics = new Metrics();
    if (server != null) {
      metrics.addCalls(server.calls());
      metrics.addGauge(
          "forager_thrift_connections", "Open client connections.", server.connections());
    }
    if (gateway != null) {
      metrics.addGauge("forager_gateway_sessions", "Open SQL sessions.", gateway.sessions());
      metrics.addGauge(
          "forager_gateway_running", "Statements that have a turn.", gateway.runningStatements());
      metrics.addGauge(
          "forager_gateway_queued", "Statements that wait for one.", gateway.queuedStatements());
    }
    metrics.addJvm();
    return metrics.page.toString();
  }

  /** Method names come from the server's own table, so none needs escaping. */
  private void addCalls(List<CallStatistics> methods) {
    String seconds = "forager_thrift_call_seconds";
    declare(seconds, "histogram", "The time from a call's arrival to the end of its reply.");
    for (CallStatistics calls : methods) {
      String method = label(calls);
      calls
          .countsWithin()
          .forEach(
              (bound, count) ->
                  add(seconds + "_bucket{" + method + ",le=\"" + bound + "\"}", count));
      add(seconds + "_bucket{" + method + ",le=\"+Inf\"}", calls.count());
      add(seconds + "_count{" + method + "}", calls.count());
      add(seconds + "_sum{" + method + "}", calls.seconds());
    }
    String failures = "forager_thrift_call_failures_total";
    declare(failures, "counter", "Calls answered with an exception, such as for a missing table.");
    methods.forEach(calls -> add(failures + "{" + label(calls) + "}", calls.failures()));
  }

  private void addJvm() {
    MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    addGauge("jvm_heap_used_bytes", "The heap in use.", heap.getUsed());
    addGauge("jvm_heap_max_bytes", "The heap's limit.", heap.getMax());
    addGauge(
        "jvm_threads_current",
        "Live threads.",
        ManagementFactory.getThreadMXBean().getThreadCount());
    addGauge(
        "process_start_time_seconds",
        "When the process started.",
        ManagementFactory.getRuntimeMXBean().getStartTime() / 1000);
    declare("jvm_gc_seconds_total", "counter", "Time spent collecting garbage.");
    add(
        "jvm_gc_seconds_total",
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .mapToDouble(collector -> collector.getCollectionTime() / 1e3)
            .sum());
  }

  private void addGauge(String name, String help, long value) {
    declare(name, "gauge", help);
    add(name, value);
  }

  private void declare(String name, String type, String help) {
    page.append("# HELP %s %s\n# TYPE %s %s\n".formatted(name, help, name, type));
  }

  private void add(String series, Number value) {
    page.append(series).append(' ').append(value).append('\n');
  }

  private static String label(CallStatistics calls) {
    return "method=\"" + calls.method() + "\"";
  }
}
