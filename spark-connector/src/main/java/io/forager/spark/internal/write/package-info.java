/** Writes: tasks stage files, and the driver commits those of one attempt of each. */
@NullMarked
package io.forager.spark.internal.write;

import org.jspecify.annotations.NullMarked;
