/** A long mixed load with restarts, which must lose nothing and leak nothing. */
@NullMarked
package io.forager.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
