package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.sort.SortWords;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps one value of any type for each group. */
final class ChoiceAccumulator implements Accumulator {
  /** Which value is kept. */
  enum Choice {
    LEAST,
    GREATEST,
    FIRST,
    LAST
  }

  private static final long FREE_BYTES = 1 << 20;

  private final DataType type;
  private final Choice choice;
  private FlatVector kept;
  private int known;

  /** The leading word of each group's extreme, flipped so that the least is best, if it has one. */
  private final LongVector leading = new LongVector(0);

  private final boolean hasWords;
  private long compactBytes;

  /** For each entry of this dictionary, the group that it was last offered to, plus one. */
  private int[] offeredTo = new int[0];

  private @Nullable FlatVector dictionary;

  /** The entries before this one have all been offered. */
  private int offeredEntries;

  ChoiceAccumulator(DataType type, Choice choice) {
    this.type = type;
    this.choice = choice;
    kept = FlatVector.create(type, 0);
    hasWords = (choice == Choice.LEAST || choice == Choice.GREATEST) && !type.isNested();
  }

  @Override
  public void add(Groups groups, Vector input) {
    grow(groups.total);
    FlatVector values = input.base();
    int[] indexes = Rows.of(input);
    boolean skipsRepeats =
        choice != Choice.LAST && input instanceof DictionaryVector encoded && remember(encoded);
    if (skipsRepeats && groups.total == 1 && allWereOffered((DictionaryVector) input)) {
      return;
    }
    for (int i = 0; i < groups.rows; i++) {
      int group = groups.ids[i];
      int at = indexes[i];
      if (!skipsRepeats || offeredTo[at] != group + 1) {
        if (skipsRepeats) {
          offeredTo[at] = group + 1;
        }
        offer(group, values, at);
      }
    }
    // Replaced strings stay in the vector's buffer.
    if (kept.sizeInBytes() > 4 * compactBytes + FREE_BYTES) {
      FlatVector compact = FlatVector.create(type, kept.capacity());
      compact.appendAll(0, kept, known);
      kept = compact;
      compactBytes = compact.sizeInBytes();
    }
  }

  private void offer(int group, FlatVector values, int at) {
    if (values.isNull(at)) {
      return;
    }
    if (hasWords) {
      long word = SortWords.leading(values, at) ^ (choice == Choice.GREATEST ? -1 : 0);
      if (word > leading.values[group]) {
        return;
      }
      leading.values[group] = word;
    }
    boolean better =
        kept.isNull(group)
            || switch (choice) {
              case LEAST -> values.compare(at, kept, group) < 0;
              case GREATEST -> values.compare(at, kept, group) > 0;
              case FIRST -> false;
              case LAST -> true;
            };
    if (better) {
      kept.copyRow(group, values, at);
    }
  }

  private boolean allWereOffered(DictionaryVector input) {
    while (offeredEntries < input.dictionarySize && offeredTo[offeredEntries] != 0) {
      offeredEntries++;
    }
    return offeredEntries == input.dictionarySize;
  }

  private boolean remember(DictionaryVector input) {
    if (input.dictionarySize > Vector.MAX_ROWS) {
      return false;
    }
    if (input.dictionary != dictionary) {
      dictionary = input.dictionary;
      offeredEntries = 0;
      offeredTo =
          offeredTo.length < input.dictionarySize ? new int[input.dictionarySize] : offeredTo;
      Arrays.fill(offeredTo, 0, input.dictionarySize, 0);
    }
    return true;
  }

  private void grow(int groups) {
    kept.ensureCapacity(groups);
    if (hasWords) {
      leading.ensureCapacity(groups);
      Arrays.fill(leading.values, known, Math.max(known, groups), Long.MAX_VALUE);
    }
    for (; known < groups; known++) {
      kept.setNull(known);
    }
  }

  @Override
  public FlatVector states(int groups) {
    grow(groups);
    return kept;
  }

  @Override
  public long sizeInBytes() {
    return kept.sizeInBytes() + leading.sizeInBytes();
  }
}
