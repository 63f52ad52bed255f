/** Plans scans on Spark's driver, and runs their splits on its executors. */
@NullMarked
package io.forager.spark.internal.read;

import org.jspecify.annotations.NullMarked;
