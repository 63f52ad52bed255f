/** Hands vectors to the ORC project's writer. */
@NullMarked
package io.forager.scan.internal.format.orc.write;

import org.jspecify.annotations.NullMarked;
