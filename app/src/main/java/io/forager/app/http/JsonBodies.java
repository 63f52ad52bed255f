package io.forager.app.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Records as JSON, with names in {@code snake_case} and nulls left out. In a request, a list or map
 * that is left out is empty, a primitive is zero, and any other field is required unless it is
 * nullable. Unknown fields are ignored, as Databricks' clients send many that mean nothing here.
 */
public final class JsonBodies {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .annotationIntrospector(new Nullness())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .build();

  private JsonBodies() {}

  public static byte[] write(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Cannot write " + value.getClass() + " as JSON", e);
    }
  }

  /** A failure says where the fault is but quotes none of the body, which may hold a secret. */
  public static <T> T read(byte[] json, Class<T> type) {
    try {
      T value = json.length == 0 ? MAPPER.readValue("{}", type) : MAPPER.readValue(json, type);
      if (value == null) {
        throw Request.invalid("The request's body must be an object");
      }
      return value;
    } catch (InvalidNullException e) {
      throw Request.invalid("Missing required field " + field(e));
    } catch (MismatchedInputException e) {
      throw Request.invalid(
          (e.getPath().isEmpty() ? "The request's body" : "Field " + field(e))
              + " must be "
              + expected(e.getTargetType()));
    } catch (IOException e) {
      if (e instanceof JsonMappingException at
          && e.getCause() instanceof UnsupportedOperationException) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED, "Field " + field(at) + " is not supported");
      }
      if (e.getCause() instanceof ForagerException refusal) {
        throw refusal;
      }
      JsonLocation at = e instanceof JsonProcessingException parsing ? parsing.getLocation() : null;
      throw Request.invalid(
          "The request's body is not valid JSON"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }
  }

  /** The JSON name of each of a record's components, in their order. */
  public static Map<String, RecordComponent> fields(Class<?> type) {
    Map<String, String> names = new HashMap<>();
    MAPPER
        .getSerializationConfig()
        .introspect(MAPPER.constructType(type))
        .findProperties()
        .forEach(property -> names.put(property.getInternalName(), property.getName()));
    Map<String, RecordComponent> fields = new LinkedHashMap<>();
    for (RecordComponent component : type.getRecordComponents()) {
      fields.put(names.getOrDefault(component.getName(), component.getName()), component);
    }
    return fields;
  }

  public static boolean isRequired(RecordComponent component) {
    return whenMissing(component) == Nulls.FAIL;
  }

  private static Nulls whenMissing(RecordComponent component) {
    Class<?> type = component.getType();
    if (type.isPrimitive() || component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
      return Nulls.SET;
    }
    return type == List.class || type == Map.class ? Nulls.AS_EMPTY : Nulls.FAIL;
  }

  private static String field(JsonMappingException failure) {
    return failure.getPath().stream()
        .map(step -> step.getIndex() < 0 ? "." + step.getFieldName() : "[" + step.getIndex() + "]")
        .collect(Collectors.joining())
        .replaceFirst("^\\.", "");
  }

  private static String expected(@Nullable Class<?> type) {
    if (type == null || type.isRecord() || Map.class.isAssignableFrom(type)) {
      return "an object";
    } else if (type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants());
    } else if (Collection.class.isAssignableFrom(type)) {
      return "an array";
    } else if (type == boolean.class || type == Boolean.class) {
      return "true or false";
    } else if (type == byte[].class) {
      return "in base64";
    }
    return type == String.class ? "a string" : "a number";
  }

  /** Makes Jackson keep to the nullness that a record declares. */
  private static final class Nullness extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (member instanceof AnnotatedParameter parameter
          && parameter.getDeclaringClass().isRecord()) {
        RecordComponent[] components = parameter.getDeclaringClass().getRecordComponents();
        return JsonSetter.Value.construct(
            whenMissing(components[parameter.getIndex()]), Nulls.FAIL);
      }
      return super.findSetterInfo(member);
    }
  }
}
