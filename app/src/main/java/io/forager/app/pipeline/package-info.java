/** The {@code pipeline} command. */
@NullMarked
package io.forager.app.pipeline;

import org.jspecify.annotations.NullMarked;
