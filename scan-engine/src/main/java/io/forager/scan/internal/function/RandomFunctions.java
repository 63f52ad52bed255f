package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.DOUBLE;
import static io.forager.catalog.DataType.STRING;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Random values. With a seed, a call deals out the sequence of Spark's first partition. */
final class RandomFunctions {
  private static final String ALPHABET =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private RandomFunctions() {}

  static void declare(Functions functions) {
    number(
        functions.declare("rand random", "[seed]", "A random number from 0 up to 1."),
        Random::nextDouble);
    number(
        functions.declare(
            "randn", "[seed]", "A random number of the standard normal distribution."),
        Random::nextGaussian);
    functions
        .declare(
            "uniform",
            "min, max[, seed]",
            "A random integer or DOUBLE from min up to max, which are constants.")
        .built(2, 3, RandomFunctions::uniform);
    functions
        .declare("randstr", "length[, seed]", "Random letters and digits.")
        .built(1, 2, RandomFunctions::text);
    functions
        .declare(
            "monotonically_increasing_id",
            "",
            "Another BIGINT for each row, counting from 0 as threads meet the rows.")
        .binder(
            0,
            0,
            (exprs, none) -> {
              AtomicLong next = new AtomicLong();
              return changing(
                      "monotonically_increasing_id", row -> row.setLong(next.getAndIncrement()))
                  .call(BIGINT, none);
            });
    functions
        .declare("uuid", "", "A random UUID.")
        .binder(
            0,
            0,
            (exprs, none) ->
                changing("uuid", row -> row.setString(UUID.randomUUID().toString()))
                    .call(STRING, none));
    functions
        .declare("shuffle", "array", "The array in a random order.")
        .binder(
            1,
            1,
            (exprs, given) ->
                given.get(0).type().kind() != Kind.ARRAY
                    ? null
                    : changing("shuffle", RandomFunctions::shuffle)
                        .call(given.get(0).type(), given));
  }

  private static void number(Declaration function, ToDoubleFunction<Random> draw) {
    function.built(
        0,
        1,
        call ->
            drawing(
                    function.name(),
                    call,
                    0,
                    (row, random) -> row.setDouble(draw.applyAsDouble(random)))
                .call(DOUBLE, List.of()));
  }

  private static Expr uniform(Arguments call) {
    List<DataType> types =
        Stream.of(call.type(0), call.type(1))
            .map(each -> each.equals(DataType.VOID) ? DOUBLE : each)
            .toList();
    call.require(types.stream().allMatch(each -> each.isIntegral() || each.isFloating()));
    DataType type = Collections.max(types, Comparator.comparing(DataType::kind));
    call.constant(0, DOUBLE);
    call.constant(1, DOUBLE);
    BiConsumer<Row, Random> draw =
        (row, random) ->
            row.set(row.getDouble(0) + (row.getDouble(1) - row.getDouble(0)) * random.nextDouble());
    return drawing("uniform", call, 2, draw).call(type, call.list().subList(0, 2));
  }

  private static Expr text(Arguments call) {
    call.require(call.constant(0, DataType.INT) instanceof Integer length && length >= 0);
    BiConsumer<Row, Random> draw =
        (row, random) -> {
          int start = row.allocateBytes(row.getInt(0));
          for (int i = 0; i < row.getInt(0); i++) {
            // Spark's choice, which is not that of nextInt(62).
            long bits = Math.abs((long) random.nextInt());
            row.resultData()[start + i] = (byte) ALPHABET.charAt((int) (bits % ALPHABET.length()));
          }
        };
    return drawing("randstr", call, 1, draw).call(DataType.STRING, call.list().subList(0, 1));
  }

  /** Draws from one sequence if the call has a seed at {@code position}, and else from any. */
  private static Builtin drawing(
      String name, Arguments call, int position, BiConsumer<Row, Random> draw) {
    if (call.count() == position) {
      return changing(name, row -> draw.accept(row, ThreadLocalRandom.current()));
    }
    Random shared = new XorShift(call.constant(position, BIGINT) instanceof Long seed ? seed : 0);
    return changing(
        name,
        row -> {
          synchronized (shared) {
            draw.accept(row, shared);
          }
        });
  }

  private static Builtin changing(String name, RowFunction function) {
    return new Builtin(name, false, Builtin.of(name, Mode.STRICT, function).factory());
  }

  private static void shuffle(Row row) {
    List<Element> elements = new ArrayList<>(row.array(0));
    Collections.shuffle(elements, ThreadLocalRandom.current());
    row.setArray(elements);
  }

  /** Marsaglia's xorshift, seeded as Spark seeds it. */
  private static final class XorShift extends Random {
    private static final long serialVersionUID = 1;
    private static final int FIRST_HASH_SEED = 0x3c074a61;

    private long state;

    XorShift(long seed) {
      long bigEndian = Long.reverseBytes(seed);
      long low = SparkHash.MURMUR3.ofLong(bigEndian, FIRST_HASH_SEED);
      state = (SparkHash.MURMUR3.ofLong(bigEndian, low) << Integer.SIZE) | (low & 0xffffffffL);
    }

    @Override
    protected int next(int bits) {
      state ^= state << 21;
      state ^= state >>> 35;
      state ^= state << 4;
      return (int) (state & ((1L << bits) - 1));
    }
  }
}
