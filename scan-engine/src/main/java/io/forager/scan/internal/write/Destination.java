package io.forager.scan.internal.write;

import java.util.List;

/**
 * The rows that may share a file.
 *
 * @param partition the values as the metastore spells them
 * @param bucket -1 in a table that has none
 */
record Destination(List<String> partition, int bucket) {}
