package io.forager.catalog.internal.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Overlaps calls that mostly wait for a disk or a NameNode. A journal commits many of them in the
 * time of one.
 */
public final class FileCalls {
  private static final int MOST_THREADS = 32;

  /** Fewer calls are not worth a thread. */
  private static final int CALLS_PER_THREAD = 16;

  /** One call. */
  public interface Call<T> {
    void run(T item) throws IOException;
  }

  private FileCalls() {}

  /** Stops at the first failure. No call is under way once this returns or throws. */
  public static <T> void forEach(List<T> items, Call<T> call) throws IOException {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          try {
            for (int i; failure.get() == null && (i = next.getAndIncrement()) < items.size(); ) {
              call.run(items.get(i));
            }
          } catch (IOException | RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    try {
      for (int i = 1; i < Math.min(MOST_THREADS, items.size() / CALLS_PER_THREAD); i++) {
        helpers.add(start(work));
      }
      work.run();
    } finally {
      helpers.forEach(CompletableFuture::join);
    }
    Throwable thrown = failure.get();
    if (thrown instanceof IOException checked) {
      throw checked;
    } else if (thrown instanceof RuntimeException unchecked) {
      throw unchecked;
    } else if (thrown instanceof Error error) {
      throw error;
    }
  }

  /** On a thread that ends with the work. */
  static CompletableFuture<Void> start(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task, "forager-files").start());
  }
}
