/** Row filters and column masks, as a metastore keeps them. */
@NullMarked
package io.forager.catalog.internal.policy;

import org.jspecify.annotations.NullMarked;
