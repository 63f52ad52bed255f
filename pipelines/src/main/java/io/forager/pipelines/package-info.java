/** Runs the updates of pipelines: materialized views and streaming tables. */
@NullMarked
package io.forager.pipelines;

import org.jspecify.annotations.NullMarked;
