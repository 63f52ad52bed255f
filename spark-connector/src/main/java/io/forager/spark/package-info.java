/** The catalog that Spark's configuration names. */
@NullMarked
package io.forager.spark;

import org.jspecify.annotations.NullMarked;
