package io.forager.app.rest;

import io.forager.app.http.JsonBodies;
import io.forager.app.http.Response;
import io.forager.app.http.Route;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The API's reference as a page, which runs no script and asks nothing of another host. */
final class ReferencePage {
  private static final String STYLE = "/api/docs/style.css";
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Forager REST API</title>
      <link rel="icon" href="data:,">
      <link rel="stylesheet" href="%s">
      <nav><strong>Forager REST API</strong>%s</nav>
      <main>
      <h1>REST API</h1>
      <p>The calls have Databricks' shapes, so its SDKs work against this server. Sign in with the
      header <code>Authorization: Bearer TOKEN</code>. A failure is
      <code>{"error_code", "message"}</code>. Programs can read the same reference as an
      <a href="%s">OpenAPI document</a>.</p>
      %s</main>
      </html>
      """;

  private ReferencePage() {}

  static Route style() {
    return Route.get(STYLE, "Style the reference")
        .needsNoSignIn()
        .answers(
            request ->
                Response.stream(
                    "text/css",
                    out -> {
                      try (InputStream in =
                          ReferencePage.class.getResourceAsStream("reference.css")) {
                        in.transferTo(out);
                      }
                    }));
  }

  static Response of(List<RestApi.Section> sections) {
    StringBuilder links = new StringBuilder();
    StringBuilder body = new StringBuilder();
    for (RestApi.Section section : sections) {
      String anchor = section.title().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
      links.append("<a href=\"#%s\">%s</a>".formatted(anchor, escape(section.title())));
      body.append("<h2 id=\"%s\">%s</h2>\n".formatted(anchor, escape(section.title())));
      section.routes().forEach(route -> body.append(describe(route)));
    }
    return Response.text(
            "text/html; charset=utf-8", PAGE.formatted(STYLE, links, OpenApi.PATH, body))
        .withHeader(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'self'; img-src data:; frame-ancestors 'none'");
  }

  private static String describe(Route route) {
    StringBuilder facts = new StringBuilder(fact("Rule", escape(route.rule())));
    route
        .parameters()
        .forEach((name, help) -> facts.append(fact("<code>?" + name + "</code>", escape(help))));
    if (route.body() != null) {
      facts.append(fact("Request", "<pre>" + escape(outline(route.body(), "", true)) + "</pre>"));
    }
    if (route.reply() != null) {
      facts.append(
          fact("Response", "<pre>" + escape(outline(route.reply(), "", false)) + "</pre>"));
    }
    return """
        <details id="%s"><summary><b class="%s">%s</b><code>%s</code><span>%s</span></summary>
        <dl>%s</dl></details>
        """
        .formatted(
            OpenApi.id(route),
            route.method(),
            route.method(),
            escape(route.path()),
            escape(route.summary()),
            facts);
  }

  private static String fact(String term, String html) {
    return "<dt>" + term + "</dt><dd>" + html + "</dd>";
  }

  /** The shape of a type's JSON, with types in place of values. */
  private static String outline(Type type, String indent, boolean marksRequired) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == Map.class
          ? "{KEY: " + outline(arguments[1], indent, marksRequired) + "}"
          : "[" + outline(arguments[0], indent, marksRequired) + "]";
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isEnum()) {
      return Stream.of(plain.getEnumConstants())
          .map(Object::toString)
          .collect(Collectors.joining(" | "));
    } else if (!plain.isRecord()) {
      return OpenApi.scalar(plain);
    }
    StringBuilder fields = new StringBuilder();
    OpenApi.fields(plain)
        .forEach(
            (name, component) ->
                fields
                    .append("\n  " + indent + name)
                    .append(
                        marksRequired && JsonBodies.isRequired(component) ? " (required): " : ": ")
                    .append(outline(component.getGenericType(), indent + "  ", marksRequired)));
    return fields.isEmpty() ? "{}" : "{" + fields + "\n" + indent + "}";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
