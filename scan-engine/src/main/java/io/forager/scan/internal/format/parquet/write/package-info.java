/** Encodes Parquet pages straight from vectors. */
@NullMarked
package io.forager.scan.internal.format.parquet.write;

import org.jspecify.annotations.NullMarked;
