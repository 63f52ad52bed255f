package io.forager.pipelines.internal.flow;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.pipeline.Dataset;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.sql.internal.algebra.Node;
import java.util.List;

/**
 * A streaming table appends its query's result on each batch of new files. That equals the result
 * on all of them only if each row of the stream is dealt with alone, so other queries are refused.
 */
final class StreamRules {
  private final List<String> streams;
  private int found;

  private StreamRules(List<String> streams) {
    this.streams = streams;
  }

  /** Checks a dataset's query, given the name of each stream that it reads. */
  static void check(Dataset.Kind kind, Node query, List<String> streams) {
    if (kind == Dataset.Kind.MATERIALIZED_VIEW) {
      if (!streams.isEmpty()) {
        throw new ForagerException(
            ErrorCode.INVALID_QUERY,
            "A materialized view reads no STREAM. Leave the word out, or use a streaming table");
      }
      return;
    }
    if (streams.isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          "A streaming table reads FROM STREAM table, or FROM STREAM read_files(...). Otherwise use a materialized view");
    }
    StreamRules rules = new StreamRules(streams);
    rules.isStream(query);
    if (rules.found < streams.size()) {
      throw refusal("a STREAM in a subquery or a recursion");
    }
  }

  private boolean isStream(Node node) {
    if (node instanceof Node.Scan scan && streams.contains(scan.source().name())) {
      found++;
      return true;
    }
    List<Boolean> inputs = node.inputs().stream().map(this::isStream).toList();
    if (!inputs.contains(true)) {
      return false;
    }
    if (node instanceof Node.Join join) {
      if (!inputs.contains(false)) {
        throw refusal("a join of two streams");
      }
      if (join.kind() == JoinKind.FULL || (inputs.get(1) && join.kind() != JoinKind.INNER)) {
        throw refusal("a join or subquery that keeps the rows of a table that is no stream");
      }
    } else if (node instanceof Node.Union) {
      if (inputs.contains(false)) {
        throw refusal("a UNION of a stream with rows that are no stream");
      }
    } else if (node instanceof Node.Window) {
      throw refusal("a window function over its stream");
    } else if (node instanceof Node.Limit) {
      throw refusal("a LIMIT on its stream");
    } else if (!(node instanceof Node.Filter
        || node instanceof Node.Compute
        || node instanceof Node.Unnest
        || node instanceof Node.Expand
        || node instanceof Node.Sort)) {
      throw refusal("an aggregation or DISTINCT of its stream");
    }
    return true;
  }

  private static ForagerException refusal(String what) {
    return new ForagerException(
        ErrorCode.UNSUPPORTED,
        "A streaming table takes each row once, and so cannot have "
            + what
            + ". Use a materialized view");
  }
}
