package io.forager.scan.internal.storage;

import io.forager.scan.internal.storage.Volume.Item;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks folders a level at a time, listing the folders of a wide level in parallel. */
final class Listing {
  private static final int THREADS = 16;
  private static final int FOLDERS_PER_THREAD = 4;
  private static final int MAX_DEPTH = 100;
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private Listing() {}

  static List<FileEntry> files(Volume volume, String location) throws IOException {
    List<FileEntry> files = new ArrayList<>();
    List<Item> level = volume.contents(location);
    for (int depth = 1; !level.isEmpty(); depth++) {
      if (depth > MAX_DEPTH) {
        throw new IOException(location + " has folders more than " + MAX_DEPTH + " deep");
      }
      for (Item item : level) {
        if (!item.isFolder() && item.entry().length() > 0) {
          files.add(item.entry());
        }
      }
      level = children(volume, level);
    }
    files.sort(Comparator.comparing(FileEntry::path));
    return files;
  }

  static List<String> folders(Volume volume, String location, int depth) throws IOException {
    List<Item> level = List.of(volume.item(location));
    for (int i = 0; i < depth; i++) {
      level = children(volume, level);
    }
    return level.stream().filter(Item::isFolder).map(item -> item.entry().path()).sorted().toList();
  }

  static List<String> matches(Volume volume, String glob) throws IOException {
    Matcher wildcard = WILDCARD.matcher(glob);
    if (!wildcard.find()) {
      return List.of(glob);
    }
    int fixed = glob.lastIndexOf('/', wildcard.start()) + 1;
    List<Item> level = List.of(volume.item(fixed == 0 ? "." : glob.substring(0, fixed)));
    for (String segment : glob.substring(fixed).split("/", -1)) {
      if (!segment.isEmpty()) {
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + segment);
        level = children(volume, level);
        level.removeIf(item -> !matcher.matches(Path.of(item.entry().name())));
      }
    }
    return level.stream().map(item -> item.entry().path()).sorted().toList();
  }

  private static List<Item> children(Volume volume, List<Item> level) throws IOException {
    List<String> folders =
        level.stream().filter(Item::isFolder).map(item -> item.entry().path()).toList();
    int threads = Math.min(THREADS, folders.size() / FOLDERS_PER_THREAD);
    if (threads > 1) {
      return childrenInParallel(volume, folders, threads);
    }
    List<Item> children = new ArrayList<>();
    for (String folder : folders) {
      children.addAll(childrenOf(volume, folder));
    }
    return children;
  }

  private static List<Item> childrenInParallel(Volume volume, List<String> folders, int threads)
      throws IOException {
    ExecutorService pool =
        Executors.newFixedThreadPool(threads, task -> new Thread(task, "forager-listing"));
    try {
      List<Future<List<Item>>> listings =
          folders.stream().map(folder -> pool.submit(() -> childrenOf(volume, folder))).toList();
      List<Item> children = new ArrayList<>();
      for (Future<List<Item>> listing : listings) {
        children.addAll(listing.get());
      }
      return children;
    } catch (ExecutionException e) {
      throw new IOException(e.getCause() instanceof IOException io ? io.getMessage() : "" + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw (IOException) new InterruptedIOException("The listing was interrupted").initCause(e);
    } finally {
      pool.shutdownNow();
    }
  }

  /** Callers take FileNotFoundException for a location with no rows, which this is not. */
  static List<Item> childrenOf(Volume volume, String folder) throws IOException {
    try {
      return volume.children(folder);
    } catch (FileNotFoundException e) {
      throw new IOException(folder + " changed while it was listed: " + e.getMessage(), e);
    }
  }
}
