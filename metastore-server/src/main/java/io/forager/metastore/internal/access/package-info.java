/** The one authorizer, with signing in and the audit log. Operations ask it before they act. */
@NullMarked
package io.forager.metastore.internal.access;

import org.jspecify.annotations.NullMarked;
