package io.forager.catalog.access;

import io.forager.catalog.FunctionDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Leave to call a function.
 *
 * @param definer the owner whose rights the body runs with; null if it runs with the caller's
 * @param function with a definer, the definition that those rights belong to
 */
public record CallAccess(@Nullable String definer, @Nullable FunctionDefinition function) {
  public static final CallAccess AS_CALLER = new CallAccess(null, null);
}
