package io.forager.pipelines.internal.flow;

import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.FileLayout;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.table.PartitionValues;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.command.DatasetClauses;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a materialized view's rows are out of date, by digests of all that its query
 * reads: the files as they are listed, and the definitions and values that it uses.
 */
final class ViewChanges {
  /** The key of the digest of all that is no one partition's input. No partition has this name. */
  private static final String SHARED = "";

  private static final int DIGEST_BYTES = 16;

  private final FlowInputs inputs;
  private final boolean varies;
  private final @Nullable PartitionOrigin origin;
  private final Map<String, List<FileSplit>> partitions = new TreeMap<>();
  private final List<FileSplit> sharedFiles = new ArrayList<>();
  private final Map<String, String> digests = new HashMap<>();

  ViewChanges(FlowInputs inputs, BoundQuery rows, DatasetClauses declared, String statement) {
    this.inputs = inputs;
    varies = inputs.mayVary();
    origin = origin(rows, declared);
    List<String> shared = new ArrayList<>(inputs.definitions());
    shared.add(statement);
    for (FileSource source : inputs.sources()) {
      List<FileSplit> files = source.files(List.of());
      if (origin != null && source.name().equals(origin.source().name())) {
        shared.add(source.columns().toString());
        divide(files, origin, declared.table());
      } else {
        sharedFiles.addAll(files);
        shared.add(digest(files));
      }
    }
    digests.put(SHARED, digestOf(shared.stream()));
    partitions.forEach((name, files) -> digests.put(name, digest(files)));
  }

  /** What brings the view up to date from a checkpoint; null if it is. */
  Flow.@Nullable Work since(Checkpoint old) {
    Checkpoint next = new Checkpoint(digests, Map.of());
    if (!varies && digests.equals(old.digests())) {
      return null;
    }
    if (varies
        || origin == null
        || !Objects.equals(digests.get(SHARED), old.digests().get(SHARED))) {
      long files = sharedFiles.size() + partitions.values().stream().mapToLong(List::size).sum();
      return new Flow.Work(
          "is computed from " + Flow.count(files, "file"), files, TableWrite::overwriteAll, next);
    }
    Set<String> changed = new TreeSet<>(old.digests().keySet());
    changed.addAll(digests.keySet());
    changed.removeIf(name -> Objects.equals(digests.get(name), old.digests().get(name)));
    List<FileSplit> files =
        changed.stream()
            .flatMap(name -> partitions.getOrDefault(name, List.of()).stream())
            .toList();
    inputs.narrow(origin.source(), files);
    return new Flow.Work(
        "has " + Flow.count(changed.size(), "changed partition") + " computed again",
        files.size() + sharedFiles.size(),
        write -> write.overwrite(changed.stream().map(PartitionNames::values).toList()),
        next);
  }

  /** The source that the view is partitioned like, if the query reads it just once. */
  private @Nullable PartitionOrigin origin(BoundQuery rows, DatasetClauses declared) {
    List<Field> fields = declared.fields();
    List<Expr.Column> keys = new ArrayList<>();
    for (int i = declared.table().layout().columns().size(); i < fields.size(); i++) {
      Expr.Column key = rows.columns().get(declared.positions().get(i));
      if (!key.type().equals(fields.get(i).type()) || key.type().isFloating()) {
        return null;
      }
      keys.add(key);
    }
    PartitionOrigin found = keys.isEmpty() ? null : PartitionOrigin.of(rows.node(), keys);
    return found != null
            && inputs.sources().contains(found.source())
            && inputs.sources().stream()
                    .filter(source -> source.name().equals(found.source().name()))
                    .count()
                == 1
        ? found
        : null;
  }

  /** Sorts the source's files by the view's partition that they fill. */
  private void divide(List<FileSplit> files, PartitionOrigin from, Table view) {
    List<Field> keys =
        view.partitionKeys().stream().map(key -> new Field(key.name(), key.type())).toList();
    Map<List<@Nullable Object>, String> names = new HashMap<>();
    for (FileSplit file : files) {
      String name =
          names.computeIfAbsent(
              file.folder().partitionValues(),
              all -> {
                List<@Nullable Object> values = new ArrayList<>();
                from.keys().forEach(key -> values.add(all.get(key)));
                return PartitionNames.of(view, PartitionValues.spell(keys, values));
              });
      partitions.computeIfAbsent(name, missing -> new ArrayList<>()).add(file);
    }
  }

  private static String digest(List<FileSplit> files) {
    IdentityHashMap<FileLayout, String> layouts = new IdentityHashMap<>();
    return digestOf(
        files.stream()
            .sorted(Comparator.comparing(split -> split.file().path()))
            .map(
                split ->
                    split.file().path()
                        + " "
                        + split.file().length()
                        + " "
                        + split.file().modified()
                        + split.folder().partitionValues()
                        + layouts.computeIfAbsent(
                            split.folder().layout(),
                            layout -> digestOf(Stream.of(layout.toString())))));
  }

  private static String digestOf(Stream<String> texts) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
    texts.forEachOrdered(
        text -> digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8)));
    return Base64.getEncoder()
        .withoutPadding()
        .encodeToString(Arrays.copyOf(digest.digest(), DIGEST_BYTES));
  }
}
