package io.forager.jdbc.internal;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Failures as JDBC spells them: a SQLState, and the exception class that goes with it. */
final class SqlErrors {
  private SqlErrors() {}

  static <T extends @Nullable Object> T call(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw translate(e);
    }
  }

  static SQLException translate(RuntimeException failure) {
    return failure instanceof ForagerException known
        ? of(known.code(), known.getMessage(), known)
        : of(ErrorCode.INTERNAL, "Internal error: " + failure, failure);
  }

  static SQLException unsupported(String feature) {
    return of(ErrorCode.UNSUPPORTED, "Forager does not support " + feature);
  }

  static SQLException of(ErrorCode code, String message) {
    return of(code, message, null);
  }

  static SQLException of(ErrorCode code, String message, @Nullable Throwable cause) {
    String state = code.sqlState();
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLTransientConnectionException(message, state, cause);
      case "0A" -> new SQLFeatureNotSupportedException(message, state, cause);
      case "22" -> new SQLDataException(message, state, cause);
      case "40" -> new SQLTransactionRollbackException(message, state, cause);
      case "42" -> new SQLSyntaxErrorException(message, state, cause);
      default -> new SQLException(message, state, cause);
    };
  }

  static void requireNotNegative(long value, String name) throws SQLException {
    if (value < 0) {
      throw of(ErrorCode.INVALID_ARGUMENT, "The " + name + " is negative: " + value);
    }
  }

  /** Checks a position that counts from 1, and returns it counted from 0. */
  static int index(int position, int count, String name) throws SQLException {
    if (position < 1 || position > count) {
      throw new SQLException(
          "There is no " + name + " " + position + "; the statement has " + count, "07009");
    }
    return position - 1;
  }
}
