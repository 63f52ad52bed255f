package io.forager.sql.internal.algebra;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.function.ScalarFunction;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A constant that is no literal, so that neither it nor what is computed from it can appear in a
 * plan, or be sent to another database.
 */
public final class Concealed implements ScalarFunction {
  private final Object value;

  private Concealed(Object value) {
    this.value = value;
  }

  /** A text may be given as its bytes, which need not be UTF-8. */
  public static Expr of(Object value, DataType type) {
    return new Expr.Call(new Concealed(value), List.of(), type);
  }

  @Override
  public String name() {
    return "secret";
  }

  @Override
  public boolean isConcealed() {
    return true;
  }

  @Override
  public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
    Vector constant =
        Values.constant(value instanceof byte[] ? DataType.BINARY : resultType, value);
    return (arguments, count) -> constant;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Concealed concealed && Objects.deepEquals(value, concealed.value);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {value});
  }
}
