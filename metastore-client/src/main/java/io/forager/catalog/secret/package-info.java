/** Secrets, and the connections to other databases that use them. */
@NullMarked
package io.forager.catalog.secret;

import org.jspecify.annotations.NullMarked;
