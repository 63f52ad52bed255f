package io.forager.catalog.pipeline;

import java.util.List;
import java.util.Map;

/**
 * What an update is to do. With no selection it refreshes every dataset, and otherwise those named.
 *
 * @param fullRefresh whether all that is refreshed starts afresh
 * @param resetCheckpoints streaming tables that keep their rows and read their source again
 * @param validateOnly whether to check the sources and privileges, and write nothing
 * @param parameters the values of {@code :name} markers, which never become SQL text
 */
public record UpdateRequest(
    boolean fullRefresh,
    List<String> refreshSelection,
    List<String> fullRefreshSelection,
    List<String> resetCheckpoints,
    boolean validateOnly,
    Map<String, String> parameters) {
  public static final UpdateRequest NORMAL = all(false);

  public UpdateRequest {
    refreshSelection = List.copyOf(refreshSelection);
    fullRefreshSelection = List.copyOf(fullRefreshSelection);
    resetCheckpoints = List.copyOf(resetCheckpoints);
    parameters = Map.copyOf(parameters);
  }

  public static UpdateRequest all(boolean full) {
    return of(List.of(), full);
  }

  public static UpdateRequest of(List<String> datasets, boolean full) {
    return new UpdateRequest(full, datasets, List.of(), List.of(), false, Map.of());
  }
}
