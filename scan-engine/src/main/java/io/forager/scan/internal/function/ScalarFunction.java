package io.forager.scan.internal.function;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.List;

/** One overload of a function, as a call is bound to it. Equal functions give equal results. */
public interface ScalarFunction {
  String name();

  /** False if the same arguments may give another result, as with {@code rand()}. */
  default boolean isDeterministic() {
    return true;
  }

  /** True for a filter that only saves later work: it cannot fail, and a scan may ignore it. */
  default boolean isHint() {
    return false;
  }

  /** True for what only stands for a value that comes from elsewhere, such as an aggregate's. */
  default boolean isPlaceholder() {
    return false;
  }

  /** True for a constant that no plan may show, and that is therefore never folded. */
  default boolean isConcealed() {
    return false;
  }

  /** The code for one call, on one thread. */
  Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone);

  /** Computes a batch of results into a vector that it reuses. */
  @FunctionalInterface
  interface Kernel {
    Vector apply(Vector[] arguments, int count);
  }
}
