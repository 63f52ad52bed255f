package io.forager.app.console;

import io.forager.app.http.Response;
import io.forager.app.http.Route;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Serves the page, and its scripts and styles, from the jar. */
final class StaticFiles {
  private static final String FOLDER = "/console/files/";

  /** Nothing inline, nothing from another origin, and no string that becomes markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private static final Pattern NAME = Pattern.compile("(?:[a-z]+/){0,2}[a-z-]+\\.(css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  private StaticFiles() {}

  static List<Route> routes() {
    return List.of(
        Route.get("/", "The console").needsNoSignIn().answers(request -> page()),
        files("a"),
        files("a", "b"),
        files("a", "b", "c"));
  }

  private static Response page() {
    return Response.bytes("text/html; charset=utf-8", read("index.html"))
        .withHeader("Content-Security-Policy", POLICY)
        .withHeader("Cross-Origin-Opener-Policy", "same-origin");
  }

  private static Route files(String... segments) {
    return Route.get(FOLDER + "{" + String.join("}/{", segments) + "}", "A file of the console")
        .needsNoSignIn()
        .answers(
            request ->
                file(Stream.of(segments).map(request::path).collect(Collectors.joining("/"))));
  }

  private static Response file(String name) {
    Matcher valid = NAME.matcher(name);
    if (!valid.matches()) {
      throw missing();
    }
    return Response.bytes(Objects.requireNonNull(TYPES.get(valid.group(1))), read(name));
  }

  private static byte[] read(String name) {
    try (InputStream content = StaticFiles.class.getResourceAsStream(name)) {
      if (content == null) {
        throw missing();
      }
      return content.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ForagerException missing() {
    return new ForagerException(ErrorCode.OBJECT_NOT_FOUND, "The console has no such file");
  }
}
