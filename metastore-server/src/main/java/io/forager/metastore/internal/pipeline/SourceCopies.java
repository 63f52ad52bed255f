package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.PipelineSpec.Library;
import io.forager.catalog.pipeline.SourceFiles.File;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.PipelineRows.Copy;
import io.forager.metastore.internal.store.SourceFileRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pipeline runs copies of its source files, so that one who can change a file does not thereby
 * gain the run-as identity's privileges.
 */
final class SourceCopies {
  private static final int MAX_CHARACTERS = 8 << 20;

  private SourceCopies() {}

  /**
   * The libraries' files as they are now. An old library that the caller may not read keeps its
   * copy.
   */
  static List<Copy> take(Transaction transaction, List<Library> libraries, List<Copy> old) {
    SourceFolders folders = new SourceFolders(transaction);
    SourceFileRows rows = new SourceFileRows(transaction);
    List<Copy> copies = new ArrayList<>();
    for (Library library : libraries) {
      String root = root(library);
      Optional<Copy> kept = old.stream().filter(copy -> copy.library().equals(library)).findFirst();
      if (kept.isPresent() && !folders.mayRead(root)) {
        copies.add(kept.get());
        continue;
      }
      List<File> files =
          Stream.concat(Stream.of(root), folders.below(root).stream().map(File::path))
              .filter(path -> includes(library, path))
              .flatMap(path -> rows.find(path).stream())
              .toList();
      copies.add(new Copy(library, files));
      checkSize(copies);
    }
    return copies;
  }

  /** Gives a changed file to the pipelines that name it, where the caller may edit their source. */
  static void follow(Transaction transaction, File file) {
    PipelineRows rows = new PipelineRows(transaction);
    PipelineAccess access = new PipelineAccess(transaction);
    for (StoredPipeline pipeline : rows.all()) {
      if (pipeline.spec().libraries().stream()
          .noneMatch(library -> includes(library, file.path()))) {
        continue;
      }
      String change = transaction.caller().name() + " changed " + file.path();
      if (!access.has(pipeline, PipelineGrant.Level.CAN_MANAGE)
          || !access.mayRunAs(pipeline.identities().runAs())) {
        Events.warn(
            transaction,
            pipeline.id(),
            change
                + ", but may not edit this pipeline's source. It runs its copy until it is saved again");
        continue;
      }
      List<Copy> copies =
          rows.copies(pipeline.id()).stream().map(copy -> with(copy, file)).toList();
      checkSize(copies);
      rows.putCopies(pipeline.id(), copies);
      access.audit("EDIT_PIPELINE", pipeline.id(), "source " + file.path());
      Events.action(transaction, pipeline.id(), change);
      // The other files are as they were saved, so this save cannot vouch for them.
      StoredPipeline changed = pipeline.edited(pipeline.spec(), transaction.millis());
      if (pipeline.identities().savedAtHome()) {
        changed = changed.with(pipeline.identities().savedBy(transaction.caller()));
      }
      rows.put(Updates.restartIfContinuous(transaction, changed));
    }
  }

  private static Copy with(Copy copy, File file) {
    return !includes(copy.library(), file.path())
        ? copy
        : new Copy(
            copy.library(),
            Stream.concat(
                    Stream.of(file),
                    copy.files().stream().filter(old -> !old.path().equals(file.path())))
                .sorted(Comparator.comparing(File::path))
                .toList());
  }

  /** Each file once. */
  static List<File> files(List<Copy> copies) {
    Map<String, File> files = new LinkedHashMap<>();
    copies.forEach(copy -> copy.files().forEach(file -> files.putIfAbsent(file.path(), file)));
    return List.copyOf(files.values());
  }

  /** Fails if a library stands for no file. */
  static List<File> requireFiles(List<Copy> copies) {
    for (Copy copy : copies) {
      if (copy.files().isEmpty()) {
        throw new ForagerException(
            ErrorCode.OBJECT_NOT_FOUND,
            "The pipeline has no copy of "
                + copy.library().path()
                + ". Import it, or save the pipeline again");
      }
    }
    return files(copies);
  }

  /** The file or folder that holds all of a library. */
  private static String root(Library library) {
    String path = SourceFolders.normalize(library.path());
    int star = library.kind() == Library.Kind.GLOB ? path.indexOf('*') : -1;
    return star < 0 ? path : path.substring(0, path.lastIndexOf('/', star));
  }

  private static boolean includes(Library library, String file) {
    String path = SourceFolders.normalize(library.path());
    if (library.kind() != Library.Kind.GLOB) {
      return file.equals(path);
    }
    return path.contains("*") ? matches(path, file) : (file + "/").startsWith(path + "/");
  }

  /** Tracks all the places that the pattern can have reached, so that no pattern is slow. */
  private static boolean matches(String pattern, String file) {
    BitSet reached = new BitSet();
    reached.set(0);
    for (String part : pattern.split("(?<=\\*)(?!\\*)|(?<!\\*)(?=\\*)", -1)) {
      BitSet next = new BitSet();
      reached.stream()
          .forEach(
              at -> {
                if (part.startsWith("*")) {
                  int slash = part.length() > 1 ? -1 : file.indexOf('/', at);
                  next.set(at, (slash < 0 ? file.length() : slash) + 1);
                } else if (file.startsWith(part, at)) {
                  next.set(at + part.length());
                }
              });
      reached = next;
    }
    return reached.get(file.length());
  }

  private static void checkSize(List<Copy> copies) {
    if (copies.stream()
            .flatMap(copy -> copy.files().stream())
            .mapToLong(file -> file.text().length())
            .sum()
        > MAX_CHARACTERS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A pipeline's sources hold at most " + MAX_CHARACTERS + " characters");
    }
  }
}
