package io.forager.app.rest;

import io.forager.app.http.HttpFailure;
import io.forager.app.http.Request;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** What many routes read and write alike. */
final class Shapes {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Shapes() {}

  static String time(long millis) {
    return TIME.format(Instant.ofEpochMilli(millis));
  }

  /** The constant of a name, in any case and with spaces or underscores. */
  static <E extends Enum<E>> E constant(Class<E> type, String what, String name) {
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(name.replace(' ', '_'))) {
        return constant;
      }
    }
    throw Request.invalid(
        "'"
            + name
            + "' is no "
            + what
            + "; use one of "
            + Arrays.toString(type.getEnumConstants()));
  }

  /** For an item of a listing, which may be dropped between the listing and its description. */
  static <T> Optional<T> unlessGone(Supplier<T> description) {
    try {
      return Optional.of(description.get());
    } catch (ForagerException e) {
      if (!HttpFailure.isAbsence(e.code())) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** The answer to a change, by which the caller may have given up the right to see its result. */
  static <T> List<T> ifStillVisible(Supplier<List<T>> result) {
    try {
      return result.get();
    } catch (ForagerException e) {
      if (e.code() != ErrorCode.PERMISSION_DENIED) {
        throw e;
      }
      return List.of();
    }
  }
}
