/** Spells the values of results and files as text and JSON, straight from their vectors. */
@NullMarked
package io.forager.scan.internal.output;

import org.jspecify.annotations.NullMarked;
