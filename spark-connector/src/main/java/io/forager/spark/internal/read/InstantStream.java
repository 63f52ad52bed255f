package io.forager.spark.internal.read;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.time.StoredTimes;
import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.spark.internal.SparkTypes;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a scan's timestamps as the instants that Spark wants, where the engine gives wall-clock
 * times. A time in the hour that repeats when clocks go back may be either of two. From the first
 * such time on, the splits are therefore also read at a fixed offset, as a witness: a value that
 * the witness sees differently was stored as an instant, and the witness tells which.
 */
final class InstantStream implements BatchStream {
  /** No place keeps this time, so a stored instant never looks the same in the session's zone. */
  private static final ZoneOffset WITNESS_ZONE = ZoneOffset.MAX;

  private static final long WITNESS_OFFSET =
      WITNESS_ZONE.getTotalSeconds() * Values.MICROS_PER_SECOND;

  private final SplitScan scan;
  private final List<Expr> conditions;
  private final List<DataType> types;
  private final WallClock clock;
  private final BatchStream batches;
  private @Nullable BatchStream witness;
  private long given;

  private InstantStream(SplitScan scan, List<Expr> conditions, List<DataType> types) {
    this.scan = scan;
    this.conditions = conditions;
    this.types = types;
    clock = WallClock.in(scan.request().zone());
    batches = scan.read(scan.request().zone(), conditions);
  }

  static BatchStream of(SplitScan scan) {
    ScanRequest request = scan.request();
    List<Expr> conditions = request.conditions();
    List<DataType> types =
        request.positions().stream().map(i -> request.columns().get(i).type()).toList();
    if (WallClock.in(request.zone()) == WallClock.UNCHANGED
        || types.stream().noneMatch(SparkTypes::holdsTimestamp)) {
      return scan.read(request.zone(), conditions);
    }
    // A witness must see the same rows, which a filter on times would not let it. Spark tests
    // those.
    List<Expr> timeless = conditions.stream().filter(each -> !comparesTimes(each)).toList();
    if (timeless.size() < conditions.size() && !request.zone().getRules().isFixedOffset()) {
      try (InstantStream trial = new InstantStream(scan, conditions, types)) {
        if (trial.meetsRepeatedTime()) {
          return new InstantStream(scan, timeless, types);
        }
      }
    }
    return new InstantStream(scan, conditions, types);
  }

  private static boolean comparesTimes(Expr condition) {
    return !(condition instanceof Expr.IsNull)
        && (condition.type().equals(DataType.TIMESTAMP)
            || condition.children().stream().anyMatch(InstantStream::comparesTimes));
  }

  private boolean meetsRepeatedTime() {
    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
      if (holdsRepeatedTime(times(withOwnTimes(batch)))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Batch next() {
    Batch read = batches.next();
    if (read == null) {
      return null;
    }
    Batch batch = withOwnTimes(read);
    List<Times> times = times(batch);
    if (witness == null && holdsRepeatedTime(times)) {
      witness = scan.read(WITNESS_ZONE, conditions);
      for (long skipped = 0; skipped < given; skipped++) {
        witness.next();
      }
    }
    given++;
    List<Times> seen = witness == null ? times : times(withOwnTimes(sameRows(witness, batch)));
    for (int i = 0; i < times.size(); i++) {
      long[] values = times.get(i).vector.values;
      long[] witnessed = seen.get(i).vector.values;
      for (int row = 0; row < times.get(i).count; row++) {
        if (!times.get(i).vector.isNull(row)) {
          values[row] =
              witnessed[row] != values[row] && StoredTimes.isRepeated(clock, values[row])
                  ? witnessed[row] - WITNESS_OFFSET
                  : StoredTimes.micros(clock, values[row]);
        }
      }
    }
    return batch;
  }

  private Batch sameRows(BatchStream other, Batch batch) {
    Batch same = other.next();
    if (same == null || same.size() != batch.size()) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "The rows that pass the filter on %s depend on the time zone; read it in UTC"
              .formatted(scan.request().table()));
    }
    return same;
  }

  private boolean holdsRepeatedTime(List<Times> all) {
    for (Times times : all) {
      for (int row = 0; row < times.count; row++) {
        if (!times.vector.isNull(row) && StoredTimes.isRepeated(clock, times.vector.values[row])) {
          return true;
        }
      }
    }
    return false;
  }

  /** The batch with flat copies, free of gaps, of the columns that hold timestamps. */
  private Batch withOwnTimes(Batch batch) {
    Vector[] columns = batch.columns().clone();
    for (int i = 0; i < columns.length; i++) {
      if (SparkTypes.holdsTimestamp(types.get(i))) {
        FlatVector copy = FlatVector.create(types.get(i), batch.size());
        copy.append(0, columns[i], batch.size());
        columns[i] = copy;
      }
    }
    return new Batch(columns, batch.size());
  }

  private record Times(LongVector vector, int count) {}

  private List<Times> times(Batch batch) {
    List<Times> found = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      collect(types.get(i), batch.column(i), batch.size(), found);
    }
    return found;
  }

  private static void collect(DataType type, Vector vector, int count, List<Times> found) {
    if (!SparkTypes.holdsTimestamp(type)) {
      return;
    }
    if (vector instanceof ArrayVector arrays) {
      collect(
          type.elementType(),
          arrays.elements,
          Arrays.stream(arrays.lengths, 0, count).sum(),
          found);
    } else if (vector instanceof StructVector structs) {
      for (int i = 0; i < structs.fields.length; i++) {
        collect(type.child(i), structs.fields[i], count, found);
      }
    } else {
      found.add(new Times((LongVector) vector, count));
    }
  }

  @Override
  public void close() {
    try (batches) {
      if (witness != null) {
        witness.close();
      }
    }
  }
}
