/** Pipelines' definitions, sharing, sources and updates. Another module runs the updates. */
@NullMarked
package io.forager.metastore.internal.pipeline;

import org.jspecify.annotations.NullMarked;
