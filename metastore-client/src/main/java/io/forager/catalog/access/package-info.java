/** Who a catalog acts for, what they may do, and how that is granted. */
@NullMarked
package io.forager.catalog.access;

import org.jspecify.annotations.NullMarked;
