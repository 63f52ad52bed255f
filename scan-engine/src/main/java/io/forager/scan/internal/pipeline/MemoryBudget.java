package io.forager.scan.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that all of a warehouse's queries share, or one query's part of it. */
public final class MemoryBudget {
  private static final int KEPT_SHARE = 4;
  private static final long LARGEST_CHUNK = 8L << 20;
  private static final int CHUNKS = 16;

  private final long limit;
  private final Path spillFolder;
  private final AtomicLong used = new AtomicLong();

  private final AtomicLong readAhead = new AtomicLong();
  private final MemoryBudget whole;

  public MemoryBudget(long limit, Path spillFolder) {
    this.spillFolder = spillFolder;
    this.limit = limit;
    this.whole = this;
  }

  private MemoryBudget(long limit, MemoryBudget whole) {
    this.spillFolder = whole.spillFolder;
    this.limit = limit;
    this.whole = whole;
  }

  /** A budget for one query, which is bound by this one too. */
  public MemoryBudget share(long bytes) {
    return bytes >= limit ? this : new MemoryBudget(bytes, this);
  }

  /** Counts rows that were copied ahead of their reader, or with a negative size, read. */
  void addReadAhead(long bytes) {
    whole.readAhead.addAndGet(bytes);
  }

  /** Many open results together read no further ahead than one may. */
  boolean mayReadAhead() {
    return whole.readAhead.get() < whole.limit / KEPT_SHARE;
  }

  private boolean hasRoomToSpare() {
    return used.get() <= limit - limit / KEPT_SHARE;
  }

  Path spillFolder() {
    return spillFolder;
  }

  long limit() {
    return limit;
  }

  Reservation reserve(String purpose) {
    return new Reservation(purpose);
  }

  /** One data structure's share. */
  public final class Reservation implements Flow.Resource {
    private final String purpose;
    private final AtomicLong bytes = new AtomicLong();

    private Reservation(String purpose) {
      this.purpose = purpose;
    }

    /** How much a structure may grow between two checks of the budget. */
    public long chunkBytes() {
      return Math.min(LARGEST_CHUNK, limit / CHUNKS);
    }

    /** Records the size of a structure that was judged to fit before it was built. */
    public void set(long size) {
      long growth = size - bytes.getAndSet(size);
      used.addAndGet(growth);
      if (whole != MemoryBudget.this) {
        whole.used.addAndGet(growth);
      }
    }

    /**
     * Records the size of a structure that can spill, and tells whether it may stay. Part of the
     * budget is kept for those that cannot.
     */
    public boolean fits(long size) {
      set(size);
      return hasRoomToSpare() && whole.hasRoomToSpare();
    }

    /** As {@link #fits}, for a structure that cannot give back what it was once allowed. */
    public boolean fitsInHalf(long size) {
      set(size);
      return used.get() <= limit / 2 && whole.used.get() <= whole.limit / 2;
    }

    /**
     * Records the structure's present size, and fails the query if that is too much. A small one is
     * spared, since the excess may be that of another which is about to spill.
     */
    public void resize(long size) {
      set(size);
      if (size > chunkBytes() && (used.get() > limit || whole.used.get() > whole.limit)) {
        throw new ForagerException(
            ErrorCode.OUT_OF_MEMORY,
            "The query needs more than the budget of "
                + ((used.get() > limit ? limit : whole.limit) >> 20)
                + " MB for "
                + purpose
                + "; raise the memory setting, and the heap with it");
      }
    }

    @Override
    public void release() {
      set(0);
    }
  }
}
