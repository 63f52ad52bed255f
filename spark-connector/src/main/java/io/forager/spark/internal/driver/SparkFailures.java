package io.forager.spark.internal.driver;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Spark's exceptions as Forager's, with their own words and without their stack traces. */
final class SparkFailures {
  private static final Logger LOG = LoggerFactory.getLogger(SparkFailures.class);

  private SparkFailures() {}

  static <T> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (Exception | LinkageError | StackOverflowError e) { // Scala declares no exceptions.
      LOG.warn("The statement failed", e);
      throw translate(e);
    }
  }

  private static ForagerException translate(Throwable failure) {
    Throwable telling = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ForagerException own) {
        return own;
      }
      if (sqlState(cause) != null || sqlState(telling) == null) {
        telling = cause;
      }
    }
    String state = sqlState(telling);
    ErrorCode code =
        Stream.of(ErrorCode.values())
            .filter(known -> known.sqlState().equals(state))
            .findFirst()
            .orElse(state == null ? ErrorCode.INTERNAL : ErrorCode.INVALID_QUERY);
    String message =
        Objects.toString(telling.getMessage(), telling.toString())
            .replaceFirst("(?s)(;\n|\n\tat |\n+Driver stacktrace).*", "");
    return new ForagerException(code, "Spark: " + message.strip(), failure);
  }

  private static @Nullable String sqlState(Throwable failure) {
    return failure instanceof SparkThrowable known ? known.getSqlState() : null;
  }
}
