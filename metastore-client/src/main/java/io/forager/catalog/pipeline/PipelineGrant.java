package io.forager.catalog.pipeline;

import io.forager.catalog.access.Principal;

/**
 * A principal's level on a pipeline. None gives a privilege on its datasets.
 *
 * @param inherited true for the workspace admins' own, which cannot be changed
 */
public record PipelineGrant(Principal principal, Level level, boolean inherited) {
  /** Each includes those before it. */
  public enum Level {
    CAN_VIEW("Can list and open the pipeline"),
    CAN_RUN("Can also start and stop updates"),
    CAN_MANAGE("Can also edit, delete and share the pipeline"),
    IS_OWNER("Owns the pipeline and reads its logs");

    private final String description;

    Level(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }

    public boolean includes(Level other) {
      return compareTo(other) >= 0;
    }
  }
}
