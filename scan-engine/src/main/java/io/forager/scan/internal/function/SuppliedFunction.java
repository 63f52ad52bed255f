package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.STRING;
import static java.util.stream.Collectors.joining;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.vector.Decimals;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function of boxed values, as {@link Values} spells them, from outside the engine. */
public record SuppliedFunction(
    String name,
    List<DataType> parameters,
    DataType result,
    Function<List<@Nullable Object>, @Nullable Object> code)
    implements ScalarFunction {

  public String usage() {
    return name + parameters.stream().map(DataType::toString).collect(joining(", ", "(", ")"));
  }

  public Expr call(Exprs exprs, List<Expr> arguments) {
    if (arguments.size() != parameters.size()) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH, usage() + " cannot take " + arguments.size() + " arguments");
    }
    return new Expr.Call(
        this,
        IntStream.range(0, arguments.size())
            .mapToObj(i -> exprs.coerce(arguments.get(i), parameters.get(i)))
            .toList(),
        result);
  }

  @Override
  public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
    return new RowKernel(name, this::apply, Mode.SEES_NULLS, argumentTypes, resultType, zone);
  }

  private void apply(Row row) {
    Cancellation.check();
    List<@Nullable Object> arguments = new ArrayList<>();
    for (int i = 0; i < row.argumentCount(); i++) {
      arguments.add(row.get(i));
    }
    Object value;
    try {
      value = code.apply(arguments);
    } catch (RuntimeException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Function " + name + " failed: " + e, e);
    }
    if (!fits(value, result, row.zone())) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH, "Function " + name + " gave a value that is no " + result);
    }
    row.set(value);
  }

  /** A vector would take a value that is too wide for its type without a word. */
  private static boolean fits(@Nullable Object value, DataType type, ZoneId zone) {
    if (value == null) {
      return true;
    }
    return switch (type.kind()) {
      case ARRAY ->
          value instanceof List<?> list
              && list.stream().allMatch(each -> fits(each, type.child(0), zone));
      case MAP ->
          value instanceof Map<?, ?> map
              && map.entrySet().stream()
                  .allMatch(
                      entry ->
                          entry.getKey() != null
                              && fits(entry.getKey(), type.child(0), zone)
                              && fits(entry.getValue(), type.child(1), zone));
      case STRUCT ->
          value instanceof Map<?, ?> map
              && type.fields().stream()
                  .allMatch(field -> fits(map.get(field.name()), field.type(), zone));
      case DECIMAL ->
          value instanceof BigDecimal number
              && number.stripTrailingZeros().scale() <= type.scale()
              && Decimals.round(number, type.precision(), type.scale()) != null;
      case TIMESTAMP -> value instanceof LocalDateTime;
      default ->
          TypeRules.widens(new Exprs(zone).literal(value).type(), type.isText() ? STRING : type);
    };
  }
}
