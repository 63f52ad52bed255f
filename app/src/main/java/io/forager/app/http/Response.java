package io.forager.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.TreeMap;

/**
 * An answer. Unless its headers say otherwise, a browser may not keep it, frame it or run it.
 *
 * @param length of the body; {@link #STREAMED} if that is not known beforehand
 */
public record Response(int status, Map<String, String> headers, long length, Body body) {
  public static final String JSON = "application/json";

  private static final long STREAMED = -1;
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "Cache-Control", "no-store",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");

  /**
   * Writes an answer's bytes. A failure drops the connection, so that a part is not taken for all.
   */
  public interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  public static Response json(Object value) {
    return bytes(JSON, JsonBodies.write(value));
  }

  public static Response text(String contentType, String text) {
    return bytes(contentType, text.getBytes(UTF_8));
  }

  public static Response bytes(String contentType, byte[] bytes) {
    return of(contentType, bytes.length, out -> out.write(bytes));
  }

  public static Response stream(String contentType, Body body) {
    return of(contentType, STREAMED, body);
  }

  private static Response of(String contentType, long length, Body body) {
    return new Response(HttpURLConnection.HTTP_OK, DEFAULTS, length, body)
        .withHeader("Content-Type", contentType);
  }

  public Response withStatus(int changed) {
    return new Response(changed, headers, length, body);
  }

  public Response withHeader(String name, String value) {
    if (value.chars().anyMatch(each -> each < ' ' || each > '~')) {
      throw new IllegalArgumentException("Header " + name + " is not printable ASCII");
    }
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(headers);
    all.put(name, value);
    return new Response(status, all, length, body);
  }

  void send(HttpExchange exchange) throws IOException {
    headers.forEach(exchange.getResponseHeaders()::set);
    // To the JDK's server, -1 means no body and 0 one of unknown length.
    if (length == 0 || exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, length == STREAMED ? 0 : length);
      body.writeTo(exchange.getResponseBody());
    }
    exchange.close();
  }
}
