package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;

import io.forager.catalog.DataType;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/** Functions that reduce an array to one value. */
final class ArraySearches {
  private ArraySearches() {}

  static void declare(Functions functions) {
    functions
        .declare(
            "array_contains",
            "array, x",
            "Whether the array holds x; NULL if it does not, but holds a NULL.")
        .generic(
            2,
            2,
            call -> search(call, BOOLEAN),
            row -> setFound(row, row.array(0).find(row.element(1)) >= 0, row.array(0).hasNull()));
    functions
        .declare("array_position", "array, x", "The position of the first x, counted from 1, or 0.")
        .generic(
            2,
            2,
            call -> search(call, BIGINT),
            row -> row.setLong(row.array(0).find(row.element(1)) + 1L));
    functions
        .declare(
            "arrays_overlap",
            "a, b",
            "Whether the arrays share an element; NULL if only a NULL might be one.")
        .generic(
            2,
            2,
            call -> {
              ArrayFunctions.twoArrays(call);
              return BOOLEAN;
            },
            ArraySearches::overlap);
    functions
        .declare("array_size", "array", "The number of elements.")
        .generic(
            1,
            1,
            call -> {
              call.array(0);
              return INT;
            },
            row -> row.setInt(row.array(0).size()));
    functions
        .declare("array_min", "array", "The least element that is not NULL.")
        .generic(
            1,
            1,
            ArraySearches::orderedElement,
            row -> row.setElement(row.array(0).extreme(false)));
    functions
        .declare("array_max", "array", "The greatest element that is not NULL.")
        .generic(
            1, 1, ArraySearches::orderedElement, row -> row.setElement(row.array(0).extreme(true)));
    DataType strings = DataType.array(STRING);
    functions
        .declare(
            "array_join",
            "array, separator[, null_text]",
            "The elements joined. NULLs are left out, or become null_text.")
        .overload(
            STRING,
            List.of(strings, STRING),
            row -> StringEdits.join(row, row.element(1), row.array(0).withoutNulls()))
        .overload(
            STRING,
            List.of(strings, STRING, STRING),
            row ->
                StringEdits.join(
                    row,
                    row.element(1),
                    row.array(0).stream()
                        .map(part -> part.isNull() ? row.element(2) : part)
                        .toList()));
  }

  private static DataType search(Arguments call, DataType result) {
    call.ordered(call.withMember(0, 1));
    return result;
  }

  private static DataType orderedElement(Arguments call) {
    return call.ordered(call.array(0).child(0));
  }

  private static void overlap(Row row) {
    Elements first = row.array(0);
    Elements second = row.array(1);
    setFound(
        row,
        !Collections.disjoint(new HashSet<>(first.withoutNulls()), second),
        !first.isEmpty() && !second.isEmpty() && (first.hasNull() || second.hasNull()));
  }

  private static void setFound(Row row, boolean found, boolean unknown) {
    if (found || !unknown) {
      row.setBoolean(found);
    } else {
      row.setNull();
    }
  }
}
