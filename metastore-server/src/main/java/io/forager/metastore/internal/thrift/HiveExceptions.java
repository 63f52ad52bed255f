package io.forager.metastore.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.shaded.hive.api.AlreadyExistsException;
import io.forager.shaded.hive.api.InvalidInputException;
import io.forager.shaded.hive.api.InvalidObjectException;
import io.forager.shaded.hive.api.InvalidOperationException;
import io.forager.shaded.hive.api.MetaException;
import io.forager.shaded.hive.api.NoSuchLockException;
import io.forager.shaded.hive.api.NoSuchObjectException;
import io.forager.shaded.hive.api.UnknownDBException;
import io.forager.shaded.hive.api.UnknownTableException;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TFieldIdEnum;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reports a failure as the most fitting of the exceptions that a method declares, as Hive does. */
final class HiveExceptions {
  private HiveExceptions() {}

  /** The method's result struct with the exception in it; empty if it declares none that fits. */
  static Optional<Reply> result(String resultClass, ForagerException failure) {
    try {
      Class<?> result = Class.forName(resultClass);
      Map<?, ?> fields = (Map<?, ?>) result.getField("metaDataMap").get(null);
      for (TBase<?, ?> candidate : candidates(failure.code(), failure.getMessage())) {
        for (Object key : fields.keySet()) {
          TFieldIdEnum field = (TFieldIdEnum) key;
          if (result.getDeclaredField(field.getFieldName()).getType().isInstance(candidate)) {
            return Optional.of(Reply.struct(field.getThriftFieldId(), Reply.of(candidate)));
          }
        }
      }
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Every generated method has a result struct", e);
    }
  }

  private static List<TBase<?, ?>> candidates(ErrorCode code, String message) {
    MetaException general = new MetaException(message);
    return switch (code) {
      case CATALOG_NOT_FOUND, DATABASE_NOT_FOUND ->
          List.of(
              new NoSuchObjectException(message),
              new UnknownDBException(message),
              new InvalidOperationException(message),
              new InvalidObjectException(message),
              general);
      case TABLE_NOT_FOUND, PARTITION_NOT_FOUND, FUNCTION_NOT_FOUND, OBJECT_NOT_FOUND ->
          List.of(
              new NoSuchObjectException(message),
              new UnknownTableException(message),
              new InvalidOperationException(message),
              new InvalidObjectException(message),
              general);
      case LOCK_NOT_FOUND -> List.of(new NoSuchLockException(message));
      case COLUMN_NOT_FOUND ->
          List.of(new InvalidInputException(message), new InvalidObjectException(message), general);
      case ALREADY_EXISTS ->
          List.of(
              new AlreadyExistsException(message), new InvalidOperationException(message), general);
      case INVALID_OBJECT ->
          List.of(
              new InvalidObjectException(message), new InvalidOperationException(message), general);
      case INVALID_OPERATION -> List.of(new InvalidOperationException(message), general);
      default -> List.of(general);
    };
  }
}
