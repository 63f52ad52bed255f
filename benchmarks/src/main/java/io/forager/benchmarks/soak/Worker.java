package io.forager.benchmarks.soak;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Repeats a job's step at a pace, and counts how the steps end. */
final class Worker {
  private static final Duration HANG = Duration.ofMinutes(2);

  private final String name;
  private final Job job;
  private final Duration pause;
  private final Outages outages;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final Thread thread;
  private int succeeded;
  private int excused;
  private int faults;
  private long slowestMillis;

  Worker(String name, Job job, Duration pause, Outages outages) {
    this.name = name;
    this.job = job;
    this.pause = pause;
    this.outages = outages;
    thread = new Thread(this::repeat, name);
  }

  void start() {
    thread.start();
  }

  private void repeat() {
    for (int number = 0;
        !Uninterruptibles.awaitUninterruptibly(stopped, pause.toMillis(), TimeUnit.MILLISECONDS);
        number++) {
      Instant start = Instant.now();
      try {
        job.step(number);
        succeeded++;
      } catch (Exception e) {
        if (e instanceof WrongAnswer || !outages.excuses(start)) {
          fault(e);
        } else {
          excused++;
          System.err.println(Instant.now() + " " + name + ", excused: " + e);
        }
      }
      slowestMillis = Math.max(slowestMillis, Duration.between(start, Instant.now()).toMillis());
    }
  }

  private void fault(Exception failure) {
    faults++;
    System.out.println("FAULT in " + name + ": " + failure);
    failure.printStackTrace(System.err);
  }

  void stop() throws InterruptedException {
    stopped.countDown();
    thread.join(HANG.toMillis());
  }

  /** Makes the job's last check, prints the counts, and says whether all was well. */
  boolean conclude() {
    try {
      WrongAnswer.unless(!thread.isAlive(), "It hangs in " + List.of(thread.getStackTrace()));
      WrongAnswer.unless(succeeded > 0, "No step succeeded");
      job.checkAll();
    } catch (Exception e) {
      fault(e);
    }
    System.out.printf(
        "%-20s%,7d steps succeeded,%,5d failed in a restart,%3d faults; the slowest took %,d ms%n",
        name, succeeded, excused, faults, slowestMillis);
    return faults == 0;
  }
}
