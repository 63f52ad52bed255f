package io.forager.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.thrift.Tls;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.service.Services;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a client sent, and whom the server takes it for. */
public final class Request {
  static final int MAX_BODY_BYTES = 4 << 20;

  private static final Pattern HOST = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d+)?");

  private final HttpExchange exchange;
  private final boolean trustedNetwork;
  private final Map<String, String> variables;
  private final Map<String, String> query;
  private @Nullable Requester requester;

  Request(HttpExchange exchange, boolean trustedNetwork, Map<String, String> variables) {
    this.exchange = exchange;
    this.trustedNetwork = trustedNetwork;
    this.variables = variables;
    this.query = fields(Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
  }

  void actFor(Requester signedIn) {
    requester = signedIn;
  }

  /** Who has signed in, with the standing of a remote reader. Not for a route open to all. */
  public Requester requester() {
    return Objects.requireNonNull(requester, "This route has no sign-in");
  }

  public Caller caller() {
    return requester().caller();
  }

  /** One of the metastore's services, acting for the caller. */
  public <T> T service(Class<T> type) {
    return Services.of(type, requester());
  }

  /** Makes several calls of a service in one transaction. The work may be run more than once. */
  public <S, T> T atomically(Class<S> type, Function<S, T> work) {
    Requester own = requester();
    return own.write(
        transaction ->
            work.apply(
                Services.of(type, new Requester(own.metastore(), own.caller(), transaction))));
  }

  public String method() {
    return exchange.getRequestMethod();
  }

  /** The value of a variable in the route's path. */
  public String path(String name) {
    return Objects.requireNonNull(variables.get(name), name);
  }

  /** An empty value counts as none. */
  public Optional<String> query(String name) {
    return Optional.ofNullable(query.get(name)).filter(value -> !value.isEmpty());
  }

  public String required(String name) {
    return query(name).orElseThrow(() -> invalid("Missing required parameter " + name));
  }

  /** A parameter that is a whole number, and not negative. */
  public long number(String name, long otherwise) {
    return query(name).map(text -> wholeNumber(name, text)).orElse(otherwise);
  }

  public boolean flag(String name, boolean otherwise) {
    return query(name).map(text -> bool(name, text)).orElse(otherwise);
  }

  public static boolean bool(String name, String text) {
    if (!text.matches("(?i)true|false")) {
      throw invalid(name + " is '" + text + "', which is neither true nor false");
    }
    return Boolean.parseBoolean(text);
  }

  public Optional<String> header(String name) {
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
  }

  public Optional<String> cookie(String name) {
    return exchange.getRequestHeaders().getOrDefault("Cookie", List.of()).stream()
        .flatMap(line -> Stream.of(line.split(";")))
        .map(String::strip)
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .findFirst();
  }

  /** The body as JSON; see {@link JsonBodies}. It can be read once. */
  public <T> T body(Class<T> type) {
    return JsonBodies.read(bytes(), type);
  }

  /** The body as the fields of a form. */
  public Map<String, String> form() {
    return fields(new String(bytes(), UTF_8));
  }

  public InetAddress address() {
    return exchange.getRemoteAddress().getAddress();
  }

  /** Whether the client uses TLS, to this server or to a proxy before it. */
  public boolean isSecure() {
    return exchange instanceof HttpsExchange
        || header("X-Forwarded-Proto").filter("https"::equalsIgnoreCase).isPresent();
  }

  /** The scheme, host and port by which the client knows this server. */
  public String origin() {
    String host =
        header("Host")
            .filter(HOST.asMatchPredicate())
            .orElseThrow(() -> invalid("The Host header is missing, or names no host"));
    return (isSecure() ? "https://" : "http://") + host;
  }

  /** Fails if credentials on this connection cross a network in the clear. */
  public void requirePrivateConnection() {
    if (!(exchange instanceof HttpsExchange) && !trustedNetwork && !address().isLoopbackAddress()) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED,
          "Credentials would cross the network in the clear. Turn on TLS or, if the network is"
              + " trusted, set "
              + Tls.TRUSTED_NETWORK
              + "=true");
    }
  }

  public static long wholeNumber(String name, String text) {
    if (!text.matches("\\d{1,18}")) {
      throw invalid(name + " is '" + text + "', which is not a whole number");
    }
    return Long.parseLong(text);
  }

  public static ForagerException invalid(String message) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, message);
  }

  static String decode(String encoded) {
    String text;
    try {
      text = URLDecoder.decode(encoded, UTF_8);
    } catch (IllegalArgumentException e) {
      throw invalid("A % in the request is not followed by two hexadecimal digits");
    }
    if (text.indexOf(0) >= 0) {
      throw invalid("A path or parameter holds a NUL character");
    }
    return text;
  }

  private byte[] bytes() {
    try {
      byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
      if (bytes.length > MAX_BODY_BYTES) {
        throw new HttpFailure(
            HttpURLConnection.HTTP_ENTITY_TOO_LARGE,
            "REQUEST_TOO_LARGE",
            "A request's body has at most " + (MAX_BODY_BYTES >> 20) + " MB");
      }
      return bytes;
    } catch (IOException e) {
      throw invalid("The request's body cannot be read: " + e.getMessage());
    }
  }

  /** Of a name that is repeated, the first value counts. */
  private static Map<String, String> fields(String encoded) {
    Map<String, String> fields = new HashMap<>();
    for (String field : encoded.split("&", -1)) {
      String[] parts = field.split("=", 2);
      fields.putIfAbsent(decode(parts[0]), parts.length == 1 ? "" : decode(parts[1]));
    }
    return fields;
  }
}
