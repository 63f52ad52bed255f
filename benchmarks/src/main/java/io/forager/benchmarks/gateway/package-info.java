/** Timings of the SQL gateway. */
@NullMarked
package io.forager.benchmarks.gateway;

import org.jspecify.annotations.NullMarked;
