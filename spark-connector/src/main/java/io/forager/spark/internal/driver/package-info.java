/** The Spark application that runs a Forager session's statements. */
@NullMarked
package io.forager.spark.internal.driver;

import org.jspecify.annotations.NullMarked;
