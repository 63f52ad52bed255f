package io.forager.app.rest;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.List;
import java.util.Map;

/** The type of a field of Databricks' that would change a call's effect, were it ignored. */
final class Unsupported {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  Unsupported(Object value) {
    if (!value.equals(List.of()) && !value.equals(Map.of())) {
      throw new UnsupportedOperationException();
    }
  }
}
