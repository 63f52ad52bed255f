package io.forager.app.rest;

import io.forager.app.http.HttpFailure;
import io.forager.app.http.JsonBodies;
import io.forager.app.http.Response;
import io.forager.app.http.Route;
import io.forager.sql.internal.Version;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Makes the OpenAPI document from the routes, and its schemas from their records. */
final class OpenApi {
  static final String PATH = "/api/openapi.json";

  private final Map<String, Class<?>> records = new TreeMap<>();
  private final Map<String, Object> schemas = new TreeMap<>();

  Map<String, Object> describe(List<RestApi.Section> sections) {
    Map<String, Map<String, Object>> paths = new LinkedHashMap<>();
    for (RestApi.Section section : sections) {
      for (Route route : section.routes()) {
        paths
            .computeIfAbsent(route.path(), path -> new LinkedHashMap<>())
            .put(route.method().toLowerCase(Locale.ROOT), operation(section, route));
      }
    }
    Map<String, Object> flow = Map.of("tokenUrl", OAuthRoutes.TOKEN_PATH, "scopes", Map.of());
    Map<String, Object> security =
        Map.of(
            "token", Map.of("type", "http", "scheme", "bearer"),
            "oauth", Map.of("type", "oauth2", "flows", Map.of("clientCredentials", flow)));
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("openapi", "3.0.3");
    document.put("info", Map.of("title", "Forager REST API", "version", Version.TEXT));
    document.put("security", List.of(Map.of("token", List.of()), Map.of("oauth", List.of())));
    document.put("tags", sections.stream().map(each -> Map.of("name", each.title())).toList());
    document.put("paths", paths);
    document.put("components", Map.of("securitySchemes", security, "schemas", schemas));
    return document;
  }

  /** A record's fields, less those that are only there to be refused. */
  static Map<String, RecordComponent> fields(Class<?> type) {
    Map<String, RecordComponent> fields = JsonBodies.fields(type);
    fields.values().removeIf(component -> component.getType() == Unsupported.class);
    return fields;
  }

  static String id(Route route) {
    return route
        .toString()
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z0-9]+", "-")
        .replaceFirst("-$", "");
  }

  private Map<String, Object> operation(RestApi.Section section, Route route) {
    List<Object> parameters = new ArrayList<>();
    Map<String, Object> text = schema(String.class);
    for (String name : route.variables()) {
      parameters.add(Map.of("name", name, "in", "path", "required", true, "schema", text));
    }
    route
        .parameters()
        .forEach(
            (name, help) ->
                parameters.add(
                    Map.of("name", name, "in", "query", "description", help, "schema", text)));
    Map<String, Object> operation = new LinkedHashMap<>();
    operation.put("operationId", id(route));
    operation.put("tags", List.of(section.title()));
    operation.put("summary", route.summary());
    operation.put("description", "Rule: " + route.rule());
    if (!route.needsSignIn()) {
      operation.put("security", List.of());
    }
    operation.put("parameters", parameters);
    if (route.body() != null) {
      operation.put("requestBody", content("The request", route.body()));
    }
    operation.put(
        "responses",
        Map.of(
            "200", content("Done", Objects.requireNonNullElse(route.reply(), Object.class)),
            "default", content("Failed", HttpFailure.Problem.class)));
    return operation;
  }

  private Map<String, Object> content(String description, Class<?> type) {
    return Map.of(
        "description",
        description,
        "content",
        Map.of(Response.JSON, Map.of("schema", schema(type))));
  }

  private Map<String, Object> schema(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == Map.class
          ? Map.of("type", "object", "additionalProperties", schema(arguments[1]))
          : Map.of("type", "array", "items", schema(arguments[0]));
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isRecord()) {
      return reference(plain);
    } else if (plain.isEnum()) {
      return Map.of("type", "string", "enum", List.of(plain.getEnumConstants()));
    }
    return switch (scalar(plain)) {
      case "any" -> Map.of();
      case "base64" -> Map.of("type", "string", "format", "byte");
      case "integer" -> Map.of("type", "integer", "format", "int64");
      default -> Map.of("type", scalar(plain));
    };
  }

  static String scalar(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "String" -> "string";
      case "byte[]" -> "base64";
      case "boolean", "Boolean" -> "boolean";
      case "int", "Integer", "long", "Long" -> "integer";
      case "Object" -> "any";
      default -> throw new IllegalArgumentException("No schema for " + type);
    };
  }

  private Map<String, Object> reference(Class<?> type) {
    String name = type.getSimpleName();
    Class<?> earlier = records.putIfAbsent(name, type);
    if (earlier == null) {
      Map<String, Object> properties = new LinkedHashMap<>();
      List<String> required = new ArrayList<>();
      fields(type)
          .forEach(
              (field, component) -> {
                properties.put(field, schema(component.getGenericType()));
                if (JsonBodies.isRequired(component)) {
                  required.add(field);
                }
              });
      schemas.put(
          name,
          required.isEmpty()
              ? Map.of("type", "object", "properties", properties)
              : Map.of("type", "object", "properties", properties, "required", required));
    } else if (earlier != type) {
      throw new IllegalStateException("Two records are named " + name);
    }
    return Map.of("$ref", "#/components/schemas/" + name);
  }
}
