package io.forager.spark.internal.catalog;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.sql.internal.syntax.Syntax;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pieces of Forager's statements, with every name and value quoted. */
public final class Spelling {
  private Spelling() {}

  public static String of(DatabaseName name) {
    return Syntax.quoteName(name.catalog()) + "." + Syntax.quoteName(name.name());
  }

  static String of(TableName name) {
    return of(name.database()) + "." + Syntax.quoteName(name.name());
  }

  static String column(String name, String type, @Nullable String comment) {
    return Syntax.quoteName(name) + " " + type + clause("COMMENT", comment);
  }

  /** Nothing if there is no value. */
  static String clause(String words, @Nullable String value) {
    return value == null ? "" : " " + words + " " + Syntax.quoteString(value);
  }

  static String clause(String words, Map<String, String> properties) {
    return properties.isEmpty()
        ? ""
        : " "
            + words
            + list(
                properties.entrySet().stream()
                    .map(each -> Syntax.quoteString(each.getKey()) + clause("=", each.getValue())));
  }

  static String list(Stream<String> items) {
    return items.collect(joining(", ", " (", ")"));
  }

  static ForagerException unsupported(String what) {
    return new ForagerException(ErrorCode.UNSUPPORTED, what + " is not supported in a Hive table");
  }
}
