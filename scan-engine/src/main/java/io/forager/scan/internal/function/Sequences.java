package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.DATE;
import static io.forager.catalog.DataType.TIMESTAMP;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Values;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Arrays of evenly spaced integers, dates and timestamps. */
final class Sequences {
  /** The microseconds in the shortest month. */
  private static final long MICROS_PER_MONTH = 28 * Values.MICROS_PER_DAY;

  private static final int BYTES_PER_BOXED_TIME = 32;

  private Sequences() {}

  static void declare(Functions functions) {
    functions
        .declare(
            "sequence",
            "start, stop[, step]",
            "The integers, dates or timestamps from start to stop. The step of the latter is an interval, by default a day.")
        .generic(
            2,
            3,
            Sequences::type,
            row -> {
              if (row.type(0).isIntegral()) {
                integers(row);
              } else {
                times(row);
              }
            });
  }

  private static DataType type(Arguments call) {
    if (!call.type(0).isTemporal() && !call.type(1).isTemporal()) {
      call.require(call.unify(0, 1).isIntegral());
      return DataType.array(call.type(0));
    }
    call.require(call.count() == 2 || call.type(2).isInterval());
    DataType type = call.exprs().commonType(List.of(call.type(0), call.type(1)));
    call.coerce(0, TIMESTAMP);
    call.coerce(1, TIMESTAMP);

    return DataType.array(type);
  }

  private static void integers(Row row) {
    long start = row.getLong(0);
    long stop = row.getLong(1);
    long step = row.argumentCount() > 2 ? row.getLong(2) : start <= stop ? 1 : -1;
    long length = length(start, stop, step);
    int first = row.allocateArray(length);
    for (int i = 0; i < length; i++) {
      if (row.resultElements() instanceof LongVector longs) {
        longs.values[first + i] = start + i * step;
      } else {
        ((IntVector) row.resultElements()).values[first + i] = (int) (start + i * step);
      }
    }
  }

  private static void times(Row row) {
    long start = row.getLong(0);
    long stop = row.getLong(1);
    boolean stepped = row.argumentCount() > 2;
    boolean monthly = stepped && row.type(2).kind() == DataType.Kind.YEAR_MONTH_INTERVAL;
    long step = stepped ? row.getLong(2) : (start <= stop ? 1 : -1) * Values.MICROS_PER_DAY;
    long months = monthly ? step : 0;
    long micros = monthly ? 0 : step;
    boolean dates = row.resultType().child(0).equals(DATE);
    ZoneId zone = dates ? ZoneOffset.UTC : row.zone();
    if (dates && months == 0 && Math.abs(micros) < Values.MICROS_PER_DAY) {
      throw new IllegalArgumentException("dates need a step of at least a day");
    }
    long shortest = monthly ? Math.multiplyExact(months, MICROS_PER_MONTH) : micros;
    row.checkRoom(length(start, stop, shortest) * BYTES_PER_BOXED_TIME);
    List<Object> times = new ArrayList<>();
    ZonedDateTime first = Values.dateTime(start).atZone(zone);
    ZonedDateTime last = Values.dateTime(stop).atZone(zone);
    ZonedDateTime time = first;
    for (long i = 1; time.compareTo(last) * Long.signum(shortest) <= 0; i++) {
      times.add(dates ? time.toLocalDate() : time.toLocalDateTime());
      if (start == stop) {
        break;
      }
      time =
          first
              .plusMonths(i * months)
              .plusDays(i * (micros / Values.MICROS_PER_DAY))
              .plus(i * (micros % Values.MICROS_PER_DAY), ChronoUnit.MICROS);
    }
    row.setList(times);
  }

  private static long length(long start, long stop, long step) {
    if (start == stop) {
      return 1;
    }
    if (Long.signum(step) != Long.compare(stop, start)) {
      throw new IllegalArgumentException("the step does not lead from start to stop");
    }
    long steps =
        Long.divideUnsigned(step > 0 ? stop - start : start - stop, step > 0 ? step : -step);
    return steps < 0 || steps > Integer.MAX_VALUE ? Integer.MAX_VALUE : steps + 1;
  }
}
