/** What reading and writing share: warehouses, statements and types. */
@NullMarked
package io.forager.spark.internal;

import org.jspecify.annotations.NullMarked;
