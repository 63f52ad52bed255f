/**
 * The write operator: fits rows to a table, and spreads them over partitions, buckets and files.
 */
@NullMarked
package io.forager.scan.internal.write;

import org.jspecify.annotations.NullMarked;
