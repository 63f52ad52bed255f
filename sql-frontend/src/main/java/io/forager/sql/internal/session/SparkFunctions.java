package io.forager.sql.internal.session;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.FunctionDefinition;
import io.forager.sql.internal.grammar.SqlParser.CreateFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.FunctionParameterContext;
import io.forager.sql.internal.grammar.SqlParser.FunctionTraitContext;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * SQL functions as Spark 4 keeps them in any metastore: a JSON object of their parts, cut into
 * numbered resources.
 */
public final class SparkFunctions {
  /** Both the class name that marks such a function, and the start of its parts' keys. */
  private static final String PREFIX = "sqlFunction.";

  private static final String NAMESPACE = "catalogAndNamespace.";
  private static final int NUMBER_DIGITS = 3;
  private static final int MOST_RESOURCES = 1000;

  /** Hive's column for a resource holds 4,000 characters. */
  private static final int RESOURCE_LENGTH = 4000 - NUMBER_DIGITS;

  private SparkFunctions() {}

  public static boolean isSql(FunctionDefinition function) {
    return function.className().equals(PREFIX);
  }

  public static FunctionDefinition write(SqlFunction function, DataType result) {
    SqlFunction.Stored stored = Objects.requireNonNull(function.stored());
    CreateFunctionContext definition = function.definition();
    Map<String, String> parts = new LinkedHashMap<>();
    if (!definition.functionParameter().isEmpty()) {
      parts.put(
          PREFIX + "inputParam",
          definition.functionParameter().stream()
              .map(SparkFunctions::spell)
              .collect(joining(", ")));
    }
    parts.put(PREFIX + "returnType", spell(result));
    if (definition.query() != null) {
      parts.put(PREFIX + "query", Syntax.text(definition.query()));
    } else {
      parts.put(PREFIX + "expression", Syntax.text(definition.expression()));
    }
    for (FunctionTraitContext trait : definition.functionTrait()) {
      if (trait.comment() != null) {
        parts.put(PREFIX + "comment", Syntax.string(trait.comment().string()));
      }
    }
    parts.put(PREFIX + "isTableFunc", "false");
    parts.put("sqlConfig.spark.sql.ansi.enabled", "true");
    parts.put(NAMESPACE + "numParts", "2");
    parts.put(NAMESPACE + "part.0", SessionState.sparkCatalog(stored.context()));
    parts.put(NAMESPACE + "part.1", stored.context().name());
    return new FunctionDefinition(
        stored.database(), function.name(), PREFIX, stored.owner(), 0, resources(json(parts)));
  }

  /** The expression or query after RETURN. */
  public static String body(FunctionDefinition function) {
    return body(parts(function, function.name()));
  }

  private static String body(Map<String, String> parts) {
    return parts.getOrDefault(PREFIX + "query", parts.getOrDefault(PREFIX + "expression", ""));
  }

  public static SqlFunction read(FunctionDefinition function) {
    String name = function.database() + "." + function.name();
    if (!isSql(function)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Function %s is the Java class %s; only functions written in SQL are supported"
              .formatted(name, function.className()));
    }
    Map<String, String> parts = parts(function, name);
    if (Boolean.parseBoolean(parts.get(PREFIX + "isTableFunc"))) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Function " + name + " returns a table, which is not supported");
    }
    String comment = parts.get(PREFIX + "comment");
    String text =
        "CREATE FUNCTION %s(%s) RETURNS %s%s RETURN %s"
            .formatted(
                Syntax.quoteName(function.name()),
                parts.getOrDefault(PREFIX + "inputParam", ""),
                parts.get(PREFIX + "returnType"),
                comment == null ? "" : " COMMENT " + Syntax.quoteString(comment),
                body(parts));
    String catalog = parts.get(NAMESPACE + "part.0");
    String database = parts.get(NAMESPACE + "part.1");
    DatabaseName context =
        catalog == null || database == null
            ? function.database()
            : SessionState.databaseName(List.of(catalog, database));
    return new SqlFunction(
        function.name(),
        (CreateFunctionContext) Parsing.stored(text, "function " + name),
        new SqlFunction.Stored(function.database(), context, function.owner()));
  }

  private static String spell(FunctionParameterContext parameter) {
    return Syntax.quoteName(Syntax.name(parameter.word()))
        + " "
        + Syntax.text(parameter.type().start, parameter.stop);
  }

  /** A field's name may be one that needs quotes. */
  private static String spell(DataType type) {
    return switch (type.kind()) {
      case ARRAY -> "array<" + spell(type.child(0)) + ">";
      case MAP -> "map<" + spell(type.child(0)) + "," + spell(type.child(1)) + ">";
      case STRUCT ->
          type.fields().stream()
              .map(field -> Syntax.quoteName(field.name()) + ":" + spell(field.type()))
              .collect(joining(",", "struct<", ">"));
      default -> type.toString();
    };
  }

  private static List<FunctionDefinition.Resource> resources(String json) {
    if (json.length() > MOST_RESOURCES * RESOURCE_LENGTH) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A stored function holds at most " + MOST_RESOURCES * RESOURCE_LENGTH + " characters");
    }
    List<FunctionDefinition.Resource> resources = new ArrayList<>();
    for (int start = 0; start < json.length(); start += RESOURCE_LENGTH) {
      String piece = json.substring(start, Math.min(json.length(), start + RESOURCE_LENGTH));
      resources.add(
          new FunctionDefinition.Resource(
              "FILE", String.format(Locale.ROOT, "%03d%s", resources.size(), piece)));
    }
    return resources;
  }

  /** In ASCII, which any database of Hive's holds and which can be cut anywhere. */
  private static String json(Map<String, String> parts) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.setHighestNonEscapedChar(Byte.MAX_VALUE);
      json.writeStartObject();
      for (Map.Entry<String, String> part : parts.entrySet()) {
        json.writeStringField(part.getKey(), part.getValue());
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static Map<String, String> parts(FunctionDefinition function, String name) {
    String text =
        function.resources().stream()
            .map(FunctionDefinition.Resource::uri)
            .sorted()
            .map(piece -> piece.substring(Math.min(piece.length(), NUMBER_DIGITS)))
            .collect(joining());
    Map<String, String> parts = new HashMap<>();
    try (JsonParser json = new JsonFactory().createParser(text)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        parts.put(json.currentName(), json.nextTextValue());
      }
    } catch (IOException e) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT, "The stored text of function " + name + " is damaged", e);
    }
    return parts;
  }
}
