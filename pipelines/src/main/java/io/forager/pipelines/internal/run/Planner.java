package io.forager.pipelines.internal.run;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.pipelines.internal.flow.Flow;
import io.forager.pipelines.internal.flow.FlowInputs;
import io.forager.pipelines.internal.flow.Siblings;
import io.forager.pipelines.internal.flow.Workplace;
import io.forager.sql.internal.grammar.SqlParser.CreateViewContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts datasets in order by binding them. Only the binder knows what a name means, behind WITH
 * clauses, views and functions; when it meets a dataset that is not yet bound, that goes first.
 */
final class Planner implements Siblings {
  /** Breaks off a binding, to be tried again after another. */
  private static final class ComesFirst extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final TableName name;

    ComesFirst(TableName name) {
      super(null, null, false, false);
      this.name = name;
    }
  }

  private final Workplace workplace;
  private final Map<TableName, Flow> flows;
  private final Map<TableName, CreateViewContext> views;
  private final Map<TableName, Flow> byTable = new HashMap<>();
  private final Set<TableName> bound = new LinkedHashSet<>();
  private final Deque<TableName> waiting = new ArrayDeque<>();

  Planner(
      Workplace workplace, Map<TableName, Flow> flows, Map<TableName, CreateViewContext> views) {
    this.workplace = workplace;
    this.flows = flows;
    this.views = views;
    flows.values().forEach(flow -> byTable.put(flow.tableName(), flow));
  }

  /** Each flow after those that it reads. */
  List<Flow> order() {
    for (TableName name :
        Stream.concat(flows.keySet().stream(), views.keySet().stream()).toList()) {
      if (!bound.contains(name)) {
        waiting.addLast(name);
      }
      while (!waiting.isEmpty()) {
        try {
          bind(waiting.getLast());
          bound.add(waiting.removeLast());
        } catch (ComesFirst first) {
          refuseCycle(first.name);
          waiting.addLast(first.name);
        }
      }
    }
    return bound.stream().filter(flows::containsKey).map(flows::get).toList();
  }

  /** The dataset or view that was being bound when {@link #order} failed. */
  @Nullable TableName failed() {
    return waiting.peekLast();
  }

  private void bind(TableName name) {
    Flow flow = flows.get(name);
    if (flow != null) {
      flow.plan(this);
    } else {
      workplace.execute(
          Objects.requireNonNull(views.get(name)), FlowInputs.ofView(workplace, this));
    }
  }

  private void refuseCycle(TableName name) {
    if (waiting.contains(name)) {
      String cycle =
          Stream.concat(waiting.stream().dropWhile(each -> !each.equals(name)), Stream.of(name))
              .map(TableName::toString)
              .collect(Collectors.joining(" -> "));
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT, "The datasets read each other in a cycle: " + cycle);
    }
  }

  @Override
  public TableName resolve(TableName written) {
    // Older pipelines name their own datasets LIVE.name.
    TableName live = workplace.session().database().table(written.name());
    TableName name =
        written.database().name().equals("live") && flows.containsKey(live) ? live : written;
    if (views.containsKey(name) && !bound.contains(name)) {
      throw new ComesFirst(name);
    }
    Flow flow = flows.get(name);
    return flow == null ? name : flow.tableName();
  }

  @Override
  public @Nullable Flow planned(TableName table) {
    Flow flow = byTable.get(table);
    if (flow != null && !bound.contains(flow.name())) {
      throw new ComesFirst(flow.name());
    }
    return flow;
  }
}
