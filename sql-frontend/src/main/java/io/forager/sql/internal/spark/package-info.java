/** Hands a session's statements to a Spark driver, in a process of its own. */
@NullMarked
package io.forager.sql.internal.spark;

import org.jspecify.annotations.NullMarked;
