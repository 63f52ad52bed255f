/** Keeps secrets encrypted, and decides who may use them and the connections that hold them. */
@NullMarked
package io.forager.metastore.internal.secret;

import org.jspecify.annotations.NullMarked;
