package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Functions that come from Hive, most of them other spellings of Spark's. */
final class HiveFunctions {
  private static final int USUAL_MASKED = 4;

  private HiveFunctions() {}

  static void declare(Functions functions) {
    mask(functions, "mask_first_n", "As mask, of only the first n characters.", true, true);
    mask(functions, "mask_last_n", "As mask, of only the last n characters.", false, true);
    mask(
        functions, "mask_show_first_n", "As mask, of all but the first n characters.", true, false);
    mask(functions, "mask_show_last_n", "As mask, of all but the last n characters.", false, false);
    functions
        .declare("sentences", "s", "An array for each sentence, of its words.")
        .overload(
            DataType.array(DataType.array(STRING)), List.of(STRING), HiveFunctions::sentences);
    functions
        .declare(
            "sort_array_by",
            "array, field, ...[, 'ASC' or 'DESC']",
            "An array of structs in the order of some of their fields.")
        .generic(2, Declaration.ANY_NUMBER, HiveFunctions::typeSort, HiveFunctions::sort);
    for (boolean truth : List.of(true, false)) {
      functions
          .declare("is" + truth, "x", "Whether x is " + truth + "; false for NULL.")
          .binder(1, 1, (exprs, given) -> is(exprs, given.get(0), truth));
      functions
          .declare("isnot" + truth, "x", "Whether x is " + !truth + " or NULL.")
          .binder(1, 1, (exprs, given) -> exprs.not(is(exprs, given.get(0), truth)));
    }
  }

  private static Expr is(Exprs exprs, Expr value, boolean truth) {
    return exprs.compare(
        Comparison.NOT_DISTINCT, exprs.coerce(value, BOOLEAN), exprs.literal(truth));
  }

  private static void mask(
      Functions functions, String name, String description, boolean fromStart, boolean hides) {
    functions
        .declare(name, "s[, n]", description + " By default n is 4.")
        .built(
            1,
            2,
            call -> {
              Exprs exprs = call.exprs();
              call.require(call.type(0).isText());
              call.optional(1, USUAL_MASKED);
              call.coerce(1, INT);
              Expr text = call.get(0);
              Expr rest = exprs.call("-", exprs.call("length", text), call.get(1));
              Expr cut = exprs.call("greatest", fromStart ? call.get(1) : rest, exprs.literal(0));
              Expr head = exprs.call("left", text, cut);
              Expr tail = exprs.call("substring", text, exprs.call("+", cut, exprs.literal(1)));
              return fromStart == hides
                  ? exprs.call("concat", exprs.call("mask", head), tail)
                  : exprs.call("concat", head, exprs.call("mask", tail));
            });
  }

  private static void sentences(Row row) {
    List<List<String>> sentences = new ArrayList<>();
    for (String sentence : split(row.getString(0), BreakIterator.getSentenceInstance(Locale.US))) {
      sentences.add(
          split(sentence, BreakIterator.getWordInstance(Locale.US)).stream()
              .filter(word -> Character.isLetterOrDigit(word.charAt(0)))
              .toList());
    }
    row.setList(sentences);
  }

  private static List<String> split(String text, BreakIterator breaks) {
    List<String> parts = new ArrayList<>();
    breaks.setText(text);
    for (int start = 0; breaks.next() != BreakIterator.DONE; start = breaks.current()) {
      parts.add(text.substring(start, breaks.current()));
    }
    return parts;
  }

  /** The names become the fields' positions, followed by whether the order descends. */
  private static DataType typeSort(Arguments call) {
    DataType struct = call.array(0).child(0);
    call.require(struct.kind() == Kind.STRUCT);
    String last = call.constantText(call.count() - 1);
    if (call.count() > 2 && last.matches("(?i)ASC|DESC")) {
      call.list().remove(call.count() - 1);
    }
    for (int i = 1; i < call.count(); i++) {
      int field = Field.indexOf(struct.fields(), call.constantText(i));
      call.require(field >= 0);
      call.ordered(struct.child(field));
      call.list().set(i, call.exprs().literal(field));
    }
    call.list().add(call.exprs().literal(last.equalsIgnoreCase("DESC")));
    return call.type(0);
  }

  private static void sort(Row row) {
    int last = row.argumentCount() - 1;
    Comparator<Element> order = Comparator.comparing(each -> !each.isNull());
    for (int i = 1; i < last; i++) {
      int field = row.getInt(i);
      order = order.thenComparing(each -> each.isNull() ? Element.NULL : each.field(field));
    }
    row.setArray(
        row.array(0).stream().sorted(row.getBoolean(last) ? order.reversed() : order).toList());
  }
}
