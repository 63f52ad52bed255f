/** Encodes rows as Avro records. */
@NullMarked
package io.forager.scan.internal.format.avro.write;

import org.jspecify.annotations.NullMarked;
