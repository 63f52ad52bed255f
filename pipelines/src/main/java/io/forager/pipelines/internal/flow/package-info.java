/** One dataset: what its query reads, how much of that is new, and writing its rows. */
@NullMarked
package io.forager.pipelines.internal.flow;

import org.jspecify.annotations.NullMarked;
