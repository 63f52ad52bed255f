/** What SQL statements and the runner of updates ask of the metastore. */
@NullMarked
package io.forager.catalog.internal.pipeline;

import org.jspecify.annotations.NullMarked;
