/** Pipelines, which keep materialized views and streaming tables fresh, and who may use them. */
@NullMarked
package io.forager.catalog.pipeline;

import org.jspecify.annotations.NullMarked;
