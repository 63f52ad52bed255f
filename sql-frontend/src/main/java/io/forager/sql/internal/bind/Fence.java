package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.scan.internal.function.ScalarFunction;
import io.forager.scan.internal.vector.View;
import java.time.ZoneId;
import java.util.List;

/**
 * Passes on the result of a function that looks rows up with its owner's rights. No rewrite moves a
 * caller's condition through it, to rows that the function would not have given.
 */
record Fence(String name) implements ScalarFunction {
  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
    View view = new View(resultType);
    return (arguments, count) -> view.flatten(arguments[0], count);
  }
}
