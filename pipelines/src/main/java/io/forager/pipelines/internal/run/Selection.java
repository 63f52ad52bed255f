package io.forager.pipelines.internal.run;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.pipelines.internal.flow.Flow.Mode;
import io.forager.sql.internal.syntax.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an update's request asks of each dataset. */
final class Selection {
  private final UpdateRequest request;
  private final Map<TableName, Mode> named = new HashMap<>();

  /** Fails if the request names something that the pipeline does not define. */
  Selection(UpdateRequest request, Set<TableName> datasets) {
    this.request = request;
    select(request.refreshSelection(), datasets, request.fullRefresh() ? Mode.FULL : Mode.NORMAL);
    select(request.resetCheckpoints(), datasets, Mode.RESET);
    select(request.fullRefreshSelection(), datasets, Mode.FULL);
  }

  private void select(List<String> names, Set<TableName> datasets, Mode mode) {
    for (String name : names) {
      List<TableName> matches =
          datasets.stream()
              .filter(dataset -> spellings(dataset).anyMatch(name::equalsIgnoreCase))
              .toList();
      if (matches.size() != 1) {
        throw matches.isEmpty()
            ? new ForagerException(
                ErrorCode.TABLE_NOT_FOUND,
                "The pipeline defines no dataset "
                    + name
                    + Suggestions.nearest(name, datasets.stream().map(TableName::name).toList()))
            : new ForagerException(ErrorCode.AMBIGUOUS_NAME, name + " may mean any of " + matches);
      }
      named.put(matches.get(0), mode);
    }
  }

  private static Stream<String> spellings(TableName name) {
    List<String> parts = List.of(name.database().catalog(), name.database().name(), name.name());
    return IntStream.range(0, parts.size())
        .mapToObj(from -> parts.subList(from, parts.size()))
        .flatMap(
            tail ->
                Stream.of(
                    String.join(".", tail),
                    tail.stream()
                        .map(part -> "`" + part.replace("`", "``") + "`")
                        .collect(Collectors.joining("."))));
  }

  /** A checkpoint reset alone leaves the other datasets their normal refresh. */
  Mode of(TableName dataset) {
    boolean selective =
        !request.refreshSelection().isEmpty() || !request.fullRefreshSelection().isEmpty();
    return named.getOrDefault(
        dataset, selective ? Mode.NONE : request.fullRefresh() ? Mode.FULL : Mode.NORMAL);
  }

  boolean names(TableName dataset) {
    return named.containsKey(dataset);
  }
}
