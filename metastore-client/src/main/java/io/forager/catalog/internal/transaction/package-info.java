/** Transactions over metadata, as the client keeps them. */
@NullMarked
package io.forager.catalog.internal.transaction;

import org.jspecify.annotations.NullMarked;
