package io.forager.app.http;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One method on one path: who may call it, its description, and its code.
 *
 * @param path in which {@code {name}} stands for one segment
 * @param rule who may call it, in words. The metastore enforces it, but for the sign-in
 * @param parameters the query's, each with its description
 * @param body the record that the request's JSON is read into, if there is one
 * @param reply the record that the answer is written from; null if the handler makes its own
 */
public record Route(
    String method,
    String path,
    String summary,
    boolean needsSignIn,
    String rule,
    Map<String, String> parameters,
    @Nullable Class<?> body,
    @Nullable Class<?> reply,
    Function<Request, Response> handler) {

  /** The answer of a call that has nothing to tell. */
  public record Empty() {}

  public static Draft get(String path, String summary) {
    return new Draft("GET", path, summary);
  }

  public static Draft post(String path, String summary) {
    return new Draft("POST", path, summary);
  }

  public static Draft put(String path, String summary) {
    return new Draft("PUT", path, summary);
  }

  public static Draft patch(String path, String summary) {
    return new Draft("PATCH", path, summary);
  }

  public static Draft delete(String path, String summary) {
    return new Draft("DELETE", path, summary);
  }

  public List<String> variables() {
    return Stream.of(path.split("/"))
        .filter(part -> part.startsWith("{"))
        .map(Route::unbraced)
        .toList();
  }

  private static String unbraced(String variable) {
    return variable.substring(1, variable.length() - 1);
  }

  /** The values of the path's variables, if the decoded segments of a request are this route's. */
  Optional<Map<String, String>> match(List<String> segments) {
    String[] expected = path.split("/", -1);
    if (expected.length != segments.size()) {
      return Optional.empty();
    }
    Map<String, String> variables = new HashMap<>();
    for (int i = 0; i < expected.length; i++) {
      String given = segments.get(i);
      if (expected[i].startsWith("{") && !given.isEmpty()) {
        variables.put(unbraced(expected[i]), given);
      } else if (!expected[i].equals(given)) {
        return Optional.empty();
      }
    }
    return Optional.of(variables);
  }

  @Override
  public String toString() {
    return method + " " + path;
  }

  /** A route that has no rule yet, and so cannot be served. */
  public record Draft(String method, String path, String summary) {
    /** For callers who have signed in, of whom the metastore asks what {@code rule} says. */
    public Builder needs(String rule) {
      return new Builder(this, true, rule);
    }

    public Builder needsNoSignIn() {
      return new Builder(this, false, "No sign-in");
    }
  }

  /** A route that lacks only its code. */
  public static final class Builder {
    private final Draft draft;
    private final boolean needsSignIn;
    private final String rule;
    private final Map<String, String> parameters = new LinkedHashMap<>();

    private Builder(Draft draft, boolean needsSignIn, String rule) {
      this.draft = draft;
      this.needsSignIn = needsSignIn;
      this.rule = rule;
    }

    public Builder query(String name, String description) {
      parameters.put(name, description);
      return this;
    }

    public Builder query(Map<String, String> descriptions) {
      parameters.putAll(new TreeMap<>(descriptions));
      return this;
    }

    /** Answers with a record, as JSON. */
    public <R> Route gives(Class<R> reply, Function<Request, R> handler) {
      return build(null, reply, request -> Response.json(handler.apply(request)));
    }

    public <B, R> Route turns(Class<B> body, Class<R> reply, BiFunction<Request, B, R> handler) {
      return build(
          body, reply, request -> Response.json(handler.apply(request, request.body(body))));
    }

    /** Answers with an empty object. */
    public Route does(Consumer<Request> handler) {
      return build(
          null,
          Empty.class,
          request -> {
            handler.accept(request);
            return Response.json(new Empty());
          });
    }

    public <B> Route takes(Class<B> body, BiConsumer<Request, B> handler) {
      return turns(
          body,
          Empty.class,
          (request, given) -> {
            handler.accept(request, given);
            return new Empty();
          });
    }

    /** For an answer that is no JSON, or has a status or headers of its own. */
    public Route answers(Function<Request, Response> handler) {
      return build(null, null, handler);
    }

    private Route build(
        @Nullable Class<?> body, @Nullable Class<?> reply, Function<Request, Response> handler) {
      return new Route(
          draft.method,
          draft.path,
          draft.summary,
          needsSignIn,
          rule,
          Collections.unmodifiableMap(parameters),
          body,
          reply,
          handler);
    }
  }
}
