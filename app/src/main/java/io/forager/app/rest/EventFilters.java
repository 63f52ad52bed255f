package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.app.rest.Conditions.Condition;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineEvent.Level;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a request for events into the metastore's filter. */
final class EventFilters {
  static final Map<String, String> PARAMETERS =
      Map.of(
          "filter",
          "Conditions joined by AND: level = 'WARN', level in ('WARN', 'ERROR'), id = '12',"
              + " timestamp > '2027-01-05T06:00:00Z', update_id = 'ID'",
          "order_by",
          "timestamp, then asc or desc. Default: timestamp desc");

  private static final String SUPPORTED = "level = or in, update_id =, or compare id or timestamp";

  /** Both ends are included. */
  private static final class Range {
    private long from = 0;
    private long to = Long.MAX_VALUE;

    /** A bound with a fraction lies between two whole numbers: its floor and its ceiling. */
    void narrow(Condition condition, long floor, long ceiling) {
      switch (condition.operator()) {
        case "=" -> keep(ceiling, floor);
        case ">" -> keep(floor + 1, to);
        case ">=" -> keep(ceiling, to);
        case "<" -> keep(from, ceiling - 1);
        case "<=" -> keep(from, floor);
        default -> throw condition.unsupported(SUPPORTED);
      }
    }

    void keep(long least, long greatest) {
      from = Math.max(from, least);
      to = Math.min(to, greatest);
    }
  }

  private final Range ids = new Range();
  private final Range times = new Range();
  private final Set<Level> levels = EnumSet.allOf(Level.class);
  private @Nullable String updateId;

  private EventFilters() {}

  static PipelineEvent.Filter of(Paging paging) {
    EventFilters filter = new EventFilters();
    Conditions.allOf(paging.filter()).forEach(filter::add);
    boolean oldestFirst = paging.order("timestamp desc", List.of("timestamp")).endsWith("asc");
    if (paging.after() != null) {
      long last = Request.wholeNumber("The page_token's position", paging.after());
      filter.ids.keep(oldestFirst ? last + 1 : 0, oldestFirst ? Long.MAX_VALUE : last - 1);
    }
    return new PipelineEvent.Filter(
        filter.updateId,
        filter.levels,
        filter.ids.from,
        filter.ids.to,
        filter.times.from,
        filter.times.to,
        oldestFirst,
        paging.toFetch());
  }

  private void add(Condition condition) {
    String test = condition.field() + " " + condition.operator();
    if (condition.field().equals("id")) {
      long id = Request.wholeNumber("The filter's id", condition.value());
      ids.narrow(condition, id, id);
    } else if (condition.field().equals("timestamp")) {
      addTime(condition);
    } else if (test.equals("level =") || test.equals("level in")) {
      levels.retainAll(
          condition.values().stream()
              .map(name -> Shapes.constant(Level.class, "level", name))
              .toList());
      matchNothingIf(levels.isEmpty());
    } else if (test.equals("update_id =")) {
      matchNothingIf(updateId != null && !updateId.equals(condition.value()));
      updateId = condition.value();
    } else {
      throw condition.unsupported(SUPPORTED);
    }
  }

  private void addTime(Condition condition) {
    try {
      Instant time = OffsetDateTime.parse(condition.value()).toInstant();
      times.narrow(condition, time.toEpochMilli(), time.plusNanos(999_999).toEpochMilli());
    } catch (DateTimeException | ArithmeticException e) {
      throw Request.invalid(
          "'" + condition.value() + "' is not a timestamp such as 2027-01-05T06:00:00.000Z");
    }
  }

  private void matchNothingIf(boolean contradictory) {
    if (contradictory) {
      ids.keep(1, 0);
    }
  }
}
