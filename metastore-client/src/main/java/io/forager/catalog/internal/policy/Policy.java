package io.forager.catalog.internal.policy;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.PartitionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of a stored function for each row: a row filter, or a mask.
 *
 * @param arguments for a mask, those after its column
 */
public record Policy(TableName function, List<Argument> arguments) {
  /** A column, or else a constant as text; with neither, NULL. */
  public record Argument(@Nullable String column, @Nullable String constant) {}

  private static final String COLUMN = "column=";
  private static final String CONSTANT = "constant=";
  private static final int NAME_PARTS = 3;

  public Policy {
    arguments = List.copyOf(arguments);
  }

  static Policy parse(String text) {
    List<String> parts = List.of(text.split("/", -1));
    if (parts.size() < NAME_PARTS) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT, "'" + text + "' is no row filter or mask");
    }
    List<String> values = PartitionNames.values(text);
    List<Argument> arguments = new ArrayList<>();
    for (int i = NAME_PARTS; i < parts.size(); i++) {
      arguments.add(
          new Argument(
              parts.get(i).startsWith(COLUMN) ? values.get(i) : null,
              parts.get(i).startsWith(CONSTANT) ? values.get(i) : null));
    }
    return new Policy(
        new DatabaseName(values.get(0), values.get(1)).table(values.get(2)), arguments);
  }

  /** Its parts between slashes, escaped as those of a partition's name are. */
  String spell() {
    StringJoiner text = new StringJoiner("/");
    Stream.of(function.database().catalog(), function.database().name(), function.name())
        .forEach(part -> text.add(PartitionNames.escape(part)));
    for (Argument argument : arguments) {
      if (argument.column() != null) {
        text.add(COLUMN + PartitionNames.escape(argument.column()));
      } else {
        text.add(
            argument.constant() == null
                ? "null"
                : CONSTANT + PartitionNames.escape(argument.constant()));
      }
    }
    return text.toString();
  }
}
