package io.forager.sql.internal.syntax;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.sql.internal.grammar.SqlParser.ArrayTypeContext;
import io.forager.sql.internal.grammar.SqlParser.IntervalTypeContext;
import io.forager.sql.internal.grammar.SqlParser.MapTypeContext;
import io.forager.sql.internal.grammar.SqlParser.SimpleTypeContext;
import io.forager.sql.internal.grammar.SqlParser.StructFieldContext;
import io.forager.sql.internal.grammar.SqlParser.StructTypeContext;
import io.forager.sql.internal.grammar.SqlParser.TypeContext;
import io.forager.sql.internal.grammar.SqlParser.UnitContext;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Reads the types that SQL spells. */
public final class Types {
  private Types() {}

  public static DataType of(TypeContext type) {
    if (type instanceof ArrayTypeContext array) {
      return DataType.array(of(array.type()));
    }
    if (type instanceof MapTypeContext map) {
      return DataType.map(of(map.type(0)), of(map.type(1)));
    }
    if (type instanceof StructTypeContext struct) {
      return struct(struct.structField());
    }
    return Syntax.at(
        type.start,
        () ->
            type instanceof IntervalTypeContext interval
                ? interval(interval.from, interval.to)
                : simple((SimpleTypeContext) type));
  }

  public static DataType interval(UnitContext from, @Nullable UnitContext to) {
    return DataType.interval(
        singular(from.getText()), singular((to == null ? from : to).getText()));
  }

  /** A unit of time, in lower case and without its plural's s. */
  public static String singular(String unit) {
    return Syntax.lower(unit).replaceFirst("s$", "");
  }

  static DataType struct(List<StructFieldContext> fields) {
    return DataType.struct(
        fields.stream()
            .map(field -> new Field(Syntax.name(field.word()), of(field.type())))
            .toList());
  }

  private static DataType simple(SimpleTypeContext type) {
    String name = Syntax.lower(type.start.getText());
    String sizes =
        type.INTEGER().isEmpty()
            ? ""
            : type.INTEGER().stream().map(ParseTree::getText).collect(joining(",", "(", ")"));
    String hiveName =
        switch (name) {
          case "byte" -> "tinyint";
          case "short" -> "smallint";
          case "long" -> "bigint";
          case "real" -> "float";
          case "dec" -> "decimal";
          case "character" -> "char";
          case "timestamp_ltz" -> "timestamp";
          case "varchar" -> sizes.isEmpty() ? "string" : name;
          default -> name;
        };
    return DataType.parse(hiveName + sizes);
  }
}
