/** Tables as Spark sees them, and Spark's changes to them as Forager's statements. */
@NullMarked
package io.forager.spark.internal.catalog;

import org.jspecify.annotations.NullMarked;
