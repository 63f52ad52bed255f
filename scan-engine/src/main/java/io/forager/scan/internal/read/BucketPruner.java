package io.forager.scan.internal.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.FieldUse;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Progress;
import io.forager.scan.internal.prune.BucketHash;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.table.Buckets;
import io.forager.scan.internal.table.Buckets.Claim;
import io.forager.scan.internal.table.DataFiles;
import io.forager.scan.internal.table.FileColumns;
import io.forager.scan.internal.table.FileLayout;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drops the files of buckets that the filters rule out. Many tables declare buckets that their
 * files do not follow, so a file is dropped only once its own first rows bear out its name.
 */
final class BucketPruner {
  /** Rows that were not bucketed pass with this many keys less than once in 2^64 times. */
  private static final int KEYS_FOR_PROOF = 64;

  private static final int MOST_WINDOWS = 16;
  private static final int REMEMBERED_FILES = 50_000;

  private record Question(FileEntry file, FileLayout layout, Buckets buckets) {}

  private final DataFiles files;
  private final BufferPool buffers;
  private final Cache<Question, Boolean> proofs =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(REMEMBERED_FILES).build();

  BucketPruner(DataFiles files, BufferPool buffers) {
    this.files = files;
    this.buffers = buffers;
  }

  List<FileSplit> keep(
      Execution execution, FileSource source, List<FileSplit> splits, List<Expr> filters) {
    Buckets buckets = source.buckets();
    if (buckets == null) {
      return splits;
    }
    Map<BucketHash, BitSet> wanted = new EnumMap<>(BucketHash.class);
    List<FileSplit> unwanted = new ArrayList<>();
    List<Claim> claims = new ArrayList<>();
    for (FileSplit split : splits) {
      Claim claim = buckets.claimOf(split.file().name());
      if (claim != null
          && !wanted
              .computeIfAbsent(claim.hash(), hash -> buckets.wanted(hash, filters))
              .get(claim.bucket())) {
        unwanted.add(split);
        claims.add(claim);
      }
    }
    List<Boolean> proven = prove(execution, source, buckets, unwanted, claims);
    Set<FileEntry> dropped = new HashSet<>();
    IntStream.range(0, proven.size())
        .filter(proven::get)
        .forEach(i -> dropped.add(unwanted.get(i).file()));
    return splits.stream().filter(split -> !dropped.contains(split.file())).toList();
  }

  /** What each file's name claims, or nothing if any has no claim or does not bear it out. */
  List<Claim> provenClaims(Execution execution, FileSource source, List<FileSplit> splits) {
    Buckets buckets = source.buckets();
    if (buckets == null) {
      return List.of();
    }
    List<Claim> claims =
        splits.stream()
            .flatMap(split -> Stream.ofNullable(buckets.claimOf(split.file().name())))
            .toList();
    return claims.size() < splits.size()
            || prove(execution, source, buckets, splits, claims).contains(false)
        ? List.of()
        : claims;
  }

  private List<Boolean> prove(
      Execution execution,
      FileSource source,
      Buckets buckets,
      List<FileSplit> splits,
      List<Claim> claims) {
    ScanSpec keys =
        ScanSpec.of(source, buckets.columns(), List.of(), column -> FieldUse.WHOLE, false);
    return execution.map(
        splits.size(),
        i -> isProven(splits.get(i), claims.get(i), buckets, keys, execution.zone()));
  }

  private boolean isProven(
      FileSplit split, Claim claim, Buckets buckets, ScanSpec keys, ZoneId zone) {
    Question question = new Question(split.file(), split.folder().layout(), buckets);
    Boolean proven = proofs.getIfPresent(question);
    if (proven == null) {
      proven = hasTheTablesTypes(question, zone) && bearsOut(split, claim, buckets, keys, zone);
      proofs.put(question, proven);
    }
    return proven;
  }

  /** A column that was widened since hashes some of its values as before, but not all. */
  private boolean hasTheTablesTypes(Question question, ZoneId zone) {
    List<Field> stored = files.describe(question.file, question.layout, zone).columns();
    FileColumns columns = new FileColumns(stored);
    for (int i = 0; i < question.buckets.fields().size(); i++) {
      Field field = question.buckets.fields().get(i);
      int index = columns.indexOf(field, question.buckets.columns().get(i));
      if (index < 0 || !stored.get(index).type().equals(field.type())) {
        return false;
      }
    }
    return true;
  }

  private boolean bearsOut(
      FileSplit split, Claim claim, Buckets buckets, ScanSpec keys, ZoneId zone) {
    Set<Long> seen = new HashSet<>();
    try (SplitCursor cursor = new SplitCursor(keys, files, buffers, zone, new Progress(), null)) {
      cursor.start(split);
      for (int window = 0; window < MOST_WINDOWS && seen.size() < KEYS_FOR_PROOF; window++) {
        int size = cursor.nextWindow();
        if (size == 0) {
          return split.part().count() == 1;
        }
        Vector[] slots = new Vector[keys.columns().size()];
        Arrays.setAll(slots, slot -> cursor.read(slot, Rows.all(), size));
        for (int row = 0; row < size; row++) {
          List<@Nullable Object> key = new ArrayList<>();
          long identity = 0;
          for (int slot : keys.output()) {
            key.add(value(slots[slot], row));
            identity = 31 * identity + slots[slot].base().hash(slots[slot].indexOf(row));
          }
          if (seen.add(identity) && buckets.bucketOf(claim.hash(), key) != claim.bucket()) {
            return false;
          }
        }
      }
    }
    return seen.size() >= KEYS_FOR_PROOF;
  }

  private static @Nullable Object value(Vector vector, int row) {
    int at = vector.indexOf(row);
    if (vector.isNull(row)) {
      return null;
    } else if (vector.base() instanceof IntVector ints) {
      return (long) ints.values[at];
    } else if (vector.base() instanceof LongVector longs) {
      return longs.values[at];
    }
    return ((BytesVector) vector.base()).bytes(at);
  }
}
