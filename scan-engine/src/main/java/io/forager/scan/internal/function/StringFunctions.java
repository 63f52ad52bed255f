package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BINARY;
import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The common functions of strings. Positions count characters, from 1. */
final class StringFunctions {
  private static final List<DataType> ONE = List.of(STRING);
  private static final List<DataType> TWO = List.of(STRING, STRING);

  private StringFunctions() {}

  static void declare(Functions functions) {
    declareMatching(functions);
    functions
        .declare(
            "length char_length character_length len",
            "s",
            "The characters of a string, or the bytes of a binary value.")
        .overload(INT, ONE, row -> row.setInt(Utf8.length(row.data(0), row.start(0), row.end(0))))
        .overload(INT, List.of(BINARY), row -> row.setInt(row.length(0)));
    functions
        .declare(
            "substring substr mid",
            "s, position[, length]",
            "Part of s. A negative position counts from the end.")
        .defaults(Integer.MAX_VALUE)
        .overload(STRING, List.of(STRING, INT, INT), row -> substring(row, false))
        .overload(BINARY, List.of(BINARY, INT, INT), row -> substring(row, true));
    functions
        .declare("concat", "x, ...", "The strings or arrays joined; NULL if any is.")
        .binder(0, Declaration.ANY_NUMBER, StringFunctions::bindConcat);
    functions
        .declare("upper ucase", "s", "s in upper case.")
        .overload(STRING, ONE, row -> changeCase(row, true));
    functions
        .declare("lower lcase", "s", "s in lower case.")
        .overload(STRING, ONE, row -> changeCase(row, false));
    functions
        .declare(
            "btrim", "s[, characters]", "s without spaces, or the given characters, at both ends.")
        .defaults(" ")
        .overload(STRING, TWO, row -> trim(row, true, true));
    declareTrim(functions, "trim", "both ends", true, true);
    declareTrim(functions, "ltrim", "its start", true, false);
    declareTrim(functions, "rtrim", "its end", false, true);
    functions
        .declare("locate position", "part, s[, from]", "The position of part in s, or 0.")
        .mode(Mode.SEES_NULLS)
        .defaults(1)
        .overload(INT, List.of(STRING, STRING, INT), StringFunctions::locate);
    functions
        .declare(
            "instr",
            "s, part[, from[, occurrence]]",
            "The position of part in s, or 0. A negative from searches backwards.")
        .defaults(1)
        .overload(INT, List.of(STRING, STRING, INT, INT), StringFunctions::occurrence)
        .binder(
            2, 2, (exprs, arguments) -> exprs.call("locate", arguments.get(1), arguments.get(0)));
  }

  private static void declareMatching(Functions functions) {
    functions
        .declare(
            "like",
            "s, pattern[, escape]",
            "Whether s matches: % is any text, and _ one character.")
        .binder(2, 3, LikeKernel::bind);
    functions
        .declare("ilike", "s, pattern[, escape]", "As like, ignoring case.")
        .binder(
            2,
            3,
            (exprs, arguments) -> {
              List<Expr> lowered = new ArrayList<>();
              arguments.forEach(argument -> lowered.add(exprs.call("lower", argument)));
              return exprs.call("like", lowered);
            });
    functions
        .declare("contains", "s, part", "Whether s holds part.")
        .overload(
            BOOLEAN,
            TWO,
            row ->
                row.setBoolean(
                    Utf8.indexOf(row.data(0), row.start(0), row.end(0), row.getRepeatingBytes(1))
                        >= 0));
    functions
        .declare("startswith", "s, prefix", "Whether s starts with prefix.")
        .overload(BOOLEAN, TWO, row -> row.setBoolean(holdsAt(row, row.start(0))));
    functions
        .declare("endswith", "s, suffix", "Whether s ends with suffix.")
        .overload(BOOLEAN, TWO, row -> row.setBoolean(holdsAt(row, row.end(0) - row.length(1))));
  }

  private static void declareTrim(
      Functions functions, String name, String where, boolean leading, boolean trailing) {
    functions
        .declare(
            name, "[characters, ]s", "s without spaces, or the given characters, at " + where + ".")
        .generic(
            1,
            2,
            call -> {
              Collections.reverse(call.list());
              call.optional(1, " ");
              return call.coerceFrom(0, STRING);
            },
            row -> trim(row, leading, trailing));
  }

  private static @Nullable Expr bindConcat(Exprs exprs, List<Expr> arguments) {
    if (arguments.stream().anyMatch(argument -> argument.type().isNested())) {
      return ArrayFunctions.bindConcat(exprs, arguments);
    }
    DataType type =
        !arguments.isEmpty()
                && arguments.stream().allMatch(argument -> argument.type().equals(BINARY))
            ? BINARY
            : STRING;
    List<Expr> parts = arguments.stream().map(argument -> exprs.coerce(argument, type)).toList();
    return Builtin.of("concat", Mode.STRICT, StringFunctions::concat).call(type, parts);
  }

  private static void concat(Row row) {
    long length = 0;
    for (int i = 0; i < row.argumentCount(); i++) {
      length += row.length(i);
    }
    int at = row.allocateBytes(length);
    for (int i = 0; i < row.argumentCount(); i++) {
      System.arraycopy(row.data(i), row.start(i), row.resultData(), at, row.length(i));
      at += row.length(i);
    }
  }

  private static void substring(Row row, boolean inBytes) {
    byte[] data = row.data(0);
    int start = row.start(0);
    int end = row.end(0);
    int position = row.getInt(1);
    long first =
        position >= 0
            ? Math.max(position - 1, 0)
            : (long) position + (inBytes ? end - start : Utf8.length(data, start, end));
    int skipped = (int) Math.min(Math.max(first, 0), end - start);
    int taken = (int) Math.max(0, Math.min(first + row.getInt(2) - skipped, end - start));
    int from = inBytes ? start + skipped : Utf8.skip(data, start, end, skipped);
    row.setSlice(
        0,
        from,
        inBytes || taken >= end - from
            ? from + Math.min(taken, end - from)
            : Utf8.skip(data, from, end, taken));
  }

  private static void changeCase(Row row, boolean upper) {
    byte[] data = row.data(0);
    int start = row.start(0);
    int length = row.length(0);
    if (!Utf8.isAscii(data, start, start + length)) {
      row.setString(
          upper
              ? row.getString(0).toUpperCase(Locale.ROOT)
              : row.getString(0).toLowerCase(Locale.ROOT));
      return;
    }
    BytesVector result = (BytesVector) row.result();
    int at = result.allocate(row.resultIndex(), length);
    Utf8.changeCase(data, start, length, upper, result.data, at);
  }

  private static void trim(Row row, boolean leading, boolean trailing) {
    byte[] data = row.data(0);
    int start = row.start(0);
    int end = row.end(0);
    while (leading && start < end) {
      int next = Utf8.skip(data, start, end, 1);
      if (!isTrimmed(row, start, next)) {
        break;
      }
      start = next;
    }
    while (trailing && start < end) {
      int previous = end - 1;
      while (previous > start && Utf8.isContinuation(data[previous])) {
        previous--;
      }
      if (!isTrimmed(row, previous, end)) {
        break;
      }
      end = previous;
    }
    row.setSlice(0, start, end);
  }

  private static boolean isTrimmed(Row row, int start, int end) {
    for (int at = row.start(1); at + end - start <= row.end(1); at++) {
      if (Utf8.equal(row.data(0), start, row.data(1), at, end - start)) {
        return true;
      }
    }
    return false;
  }

  private static void locate(Row row) {
    if (row.isNull(0) || row.isNull(1) || row.isNull(2)) {
      row.set(row.isNull(2) ? 0 : null);
      return;
    }
    if (row.getInt(2) < 1 || row.length(0) == 0) {
      row.setInt(row.getInt(2) < 1 ? 0 : 1);
      return;
    }
    byte[] data = row.data(1);
    int found =
        Utf8.indexOf(
            data,
            Utf8.skip(data, row.start(1), row.end(1), row.getInt(2) - 1),
            row.end(1),
            row.getRepeatingBytes(0));
    row.setInt(found < 0 ? 0 : Utf8.length(data, row.start(1), found) + 1);
  }

  private static void occurrence(Row row) {
    if (row.getInt(3) < 1) {
      throw new IllegalArgumentException("the occurrence must be at least 1");
    }
    int[] text = row.getString(0).codePoints().toArray();
    int[] part = row.getString(1).codePoints().toArray();
    int from = row.getInt(2);
    int last = text.length - part.length;
    int missing = row.getInt(3);
    int at = from > 0 ? from - 1 : Math.min(last, text.length + from);
    for (; from != 0 && at >= 0 && at <= last; at += Integer.signum(from)) {
      if (Arrays.equals(text, at, at + part.length, part, 0, part.length) && --missing == 0) {
        break;
      }
    }
    row.setInt(part.length == 0 ? 1 : missing == 0 ? at + 1 : 0);
  }

  private static boolean holdsAt(Row row, int position) {
    return row.length(1) <= row.length(0)
        && Utf8.equal(row.data(0), position, row.data(1), row.start(1), row.length(1));
  }
}
