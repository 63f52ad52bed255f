/** The engine's vectors as Spark's columns, and Spark's rows as vectors. */
@NullMarked
package io.forager.spark.internal.vector;

import org.jspecify.annotations.NullMarked;
