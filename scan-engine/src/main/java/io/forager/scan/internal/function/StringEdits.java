package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BINARY;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;
import static io.forager.scan.internal.function.Declaration.ANY_NUMBER;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Utf8;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Functions that cut, join and fill strings. */
final class StringEdits {
  private StringEdits() {}

  static void declare(Functions functions) {
    List<DataType> three = List.of(STRING, STRING, STRING);
    functions
        .declare(
            "concat_ws",
            "separator, s, ...",
            "Strings and arrays of strings joined, without their NULLs.")
        .mode(Mode.SEES_NULLS)
        .generic(
            1,
            ANY_NUMBER,
            call -> {
              for (int i = 1; i < call.count(); i++) {
                call.coerce(i, call.type(i).isNested() ? DataType.array(STRING) : STRING);
              }
              return call.coerce(0, STRING);
            },
            StringEdits::concatWithSeparator);
    functions
        .declare("replace", "s, part[, replacement]", "s with each part replaced, or removed.")
        .defaults("")
        .overload(STRING, three, StringEdits::replace);
    functions
        .declare(
            "translate",
            "s, from, to",
            "s with each character of from replaced by the one at its place in to, or removed.")
        .overload(STRING, three, StringEdits::translate);
    declarePad(functions, "lpad", "start", true);
    declarePad(functions, "rpad", "end", false);
    functions
        .declare("repeat", "s, count", "s so many times.")
        .overload(
            STRING,
            List.of(STRING, INT),
            row -> {
              long length = (long) row.length(0) * Math.max(0, row.getInt(1));
              fill(row, row.allocateBytes(length), (int) length, 0);
            });
    functions
        .declare("space", "count", "So many spaces.")
        .binder(1, 1, (exprs, given) -> exprs.call("repeat", exprs.literal(" "), given.get(0)));
    functions
        .declare("left", "s, count", "The first characters.")
        .binder(
            2,
            2,
            (exprs, given) ->
                exprs.call("substring", given.get(0), exprs.literal(1), given.get(1)));
    functions
        .declare("right", "s, count", "The last characters.")
        .overload(
            STRING,
            List.of(STRING, INT),
            row ->
                row.setSlice(
                    0, skip(row, 0, characters(row, 0) - Math.max(0, row.getInt(1))), row.end(0)));
    functions
        .declare(
            "substring_index",
            "s, separator, count",
            "s before the count-th separator or, if count is negative, after that one from the end.")
        .overload(STRING, List.of(STRING, STRING, INT), StringEdits::substringIndex);
    functions
        .declare(
            "split_part",
            "s, separator, position",
            "A part of s, counted from 1 or back from -1; '' if there is none.")
        .overload(STRING, List.of(STRING, STRING, INT), StringEdits::splitPart);
    functions
        .declare(
            "overlay",
            "s, replacement, position[, length]",
            "s with the characters from position on replaced.")
        .binder(3, 4, StringEdits::bindOverlay);
    functions
        .declare("reverse", "x", "A string or array backwards.")
        .generic(
            1,
            1,
            call -> call.type(0).isNested() ? call.array(0) : call.coerce(0, STRING),
            StringEdits::reverse);
    functions
        .declare("initcap", "s", "s in lower case, but for the first letter of each word.")
        .overload(STRING, List.of(STRING), StringEdits::capitalize);
  }

  private static void declarePad(Functions functions, String name, String side, boolean left) {
    functions
        .declare(
            name,
            "s, length[, fill]",
            "s cut to a length, or filled up to it at its " + side + " with spaces or fill.")
        .generic(
            2,
            3,
            call -> {
              call.optional(2, call.type(0).equals(BINARY) ? new byte[1] : " ");
              DataType type =
                  call.type(0).equals(BINARY) && call.type(2).equals(BINARY) ? BINARY : STRING;
              call.coerce(1, INT);
              call.coerce(2, type);
              return call.coerce(0, type);
            },
            row -> pad(row, left));
  }

  /** Sets strings, none of them NULL, joined by a separator. */
  static void join(Row row, Element separator, List<Element> parts) {
    long length = (long) length(separator) * Math.max(0, parts.size() - 1);
    for (Element part : parts) {
      length += length(part);
    }
    int at = row.allocateBytes(length);
    for (int i = 0; i < parts.size(); i++) {
      at = append(row, i == 0 ? at : append(row, at, separator), parts.get(i));
    }
  }

  private static int length(Element text) {
    return ((BytesVector) text.vector()).lengths[text.index()];
  }

  private static int append(Row row, int at, Element text) {
    BytesVector strings = (BytesVector) text.vector();
    return append(row, at, strings.data, strings.starts[text.index()], length(text));
  }

  private static int append(Row row, int at, byte[] data, int start, int length) {
    System.arraycopy(data, start, row.resultData(), at, length);
    return at + length;
  }

  private static int characters(Row row, int argument) {
    return row.type(argument).kind() == Kind.BINARY
        ? row.length(argument)
        : Utf8.length(row.data(argument), row.start(argument), row.end(argument));
  }

  private static int skip(Row row, int argument, int characters) {
    return row.type(argument).kind() == Kind.BINARY
        ? row.start(argument) + Math.min(characters, row.length(argument))
        : Utf8.skip(row.data(argument), row.start(argument), row.end(argument), characters);
  }

  private static void concatWithSeparator(Row row) {
    if (row.isNull(0)) {
      row.setNull();
      return;
    }
    List<Element> parts = new ArrayList<>();
    for (int i = 1; i < row.argumentCount(); i++) {
      if (row.type(i).isNested()) {
        parts.addAll(row.array(i).withoutNulls());
      } else if (!row.isNull(i)) {
        parts.add(row.element(i));
      }
    }
    join(row, row.element(0), parts);
  }

  /** Where the next {@code part} starts in the first argument, or -1. An empty one is nowhere. */
  private static int find(Row row, int from, byte[] part) {
    return part.length == 0 ? -1 : Utf8.indexOf(row.data(0), from, row.end(0), part);
  }

  /** How often {@code part} occurs, where the search goes on {@code step} bytes after each. */
  private static int count(Row row, byte[] part, int step) {
    int count = 0;
    for (int at = find(row, row.start(0), part); at >= 0; at = find(row, at + step, part)) {
      count++;
    }
    return count;
  }

  /** Where the {@code nth} occurrence starts, counted from 1, or -1. */
  private static int findNth(Row row, byte[] part, int step, int nth) {
    int at = nth < 1 ? -1 : find(row, row.start(0), part);
    for (int i = 1; i < nth && at >= 0; i++) {
      at = find(row, at + step, part);
    }
    return at;
  }

  private static void replace(Row row) {
    byte[] part = row.getRepeatingBytes(1);
    int count = count(row, part, part.length);
    int at = row.allocateBytes(row.length(0) + (long) count * (row.length(2) - part.length));
    int from = row.start(0);
    for (int i = 0; i < count; i++) {
      int found = find(row, from, part);
      at = append(row, append(row, at, row.data(0), from, found - from), row.element(2));
      from = found + part.length;
    }
    append(row, at, row.data(0), from, row.end(0) - from);
  }

  private static void substringIndex(Row row) {
    byte[] separator = row.getRepeatingBytes(1);
    int nth = row.getInt(2);
    if (nth == 0 || separator.length == 0) {
      row.setSlice(0, row.start(0), row.start(0));
      return;
    }
    int found = findNth(row, separator, 1, nth > 0 ? nth : count(row, separator, 1) + nth + 1);
    row.setSlice(
        0,
        nth < 0 && found >= 0 ? found + separator.length : row.start(0),
        nth > 0 && found >= 0 ? found : row.end(0));
  }

  private static void splitPart(Row row) {
    byte[] separator = row.getRepeatingBytes(1);
    int step = separator.length;
    int before =
        ArrayFunctions.offset(
            row.getInt(2), row.getInt(2) > 0 ? 0 : count(row, separator, step) + 1);
    int found = findNth(row, separator, step, before);
    int start = before == 0 ? row.start(0) : found < 0 ? row.end(0) : found + step;
    int end = find(row, start, separator);
    row.setSlice(0, start, end < 0 ? row.end(0) : end);
  }

  private static void pad(Row row, boolean left) {
    int wanted = Math.max(0, row.getInt(1));
    int kept = skip(row, 0, wanted) - row.start(0);
    int missing = Math.max(0, wanted - characters(row, 0));
    int unit = characters(row, 2);
    long filled =
        unit == 0
            ? 0
            : (long) (missing / unit) * row.length(2) + skip(row, 2, missing % unit) - row.start(2);
    int at = row.allocateBytes(kept + filled);
    append(row, left ? at + (int) filled : at, row.data(0), row.start(0), kept);
    fill(row, left ? at : at + kept, (int) filled, 2);
  }

  /** Fills {@code length} bytes of the result with repeats of an argument. */
  private static void fill(Row row, int at, int length, int argument) {
    int unit = Math.min(length, row.length(argument));
    append(row, at, row.data(argument), row.start(argument), unit);
    for (int done = unit; done < length; done += done) {
      append(row, at + done, row.resultData(), at, Math.min(done, length - done));
    }
  }

  private static Expr bindOverlay(Exprs exprs, List<Expr> arguments) {
    Expr text = arguments.get(0);
    Expr position = exprs.coerce(arguments.get(2), INT);
    Expr length = exprs.call("length", arguments.get(1));
    if (arguments.size() > 3) {
      Expr given = exprs.coerce(arguments.get(3), INT);
      length =
          exprs.call("if", exprs.compare(Comparison.LESS, given, exprs.literal(0)), length, given);
    }
    return exprs.call(
        "concat",
        exprs.call("left", text, exprs.call("-", position, exprs.literal(1))),
        arguments.get(1),
        exprs.call("substring", text, exprs.call("+", position, length)));
  }

  private static void translate(Row row) {
    int[] from = row.derive(1, int[].class, text -> text.codePoints().toArray());
    int[] to = row.derive(2, int[].class, text -> text.codePoints().toArray());
    StringBuilder result = new StringBuilder();
    row.getString(0)
        .codePoints()
        .forEach(
            character -> {
              int place = 0;
              while (place < from.length && from[place] != character) {
                place++;
              }
              if (place == from.length || place < to.length) {
                result.appendCodePoint(place == from.length ? character : to[place]);
              }
            });
    row.setString(result.toString());
  }

  private static void reverse(Row row) {
    if (row.type(0).isNested()) {
      List<Element> elements = new ArrayList<>(row.array(0));
      Collections.reverse(elements);
      row.setArray(elements);
    } else {
      row.setString(new StringBuilder(row.getString(0)).reverse().toString());
    }
  }

  private static void capitalize(Row row) {
    int[] characters = row.getString(0).toLowerCase(Locale.ROOT).codePoints().toArray();
    for (int i = 0; i < characters.length; i++) {
      if (i == 0 || characters[i - 1] == ' ') {
        characters[i] = Character.toTitleCase(characters[i]);
      }
    }
    row.setString(new String(characters, 0, characters.length));
  }
}
