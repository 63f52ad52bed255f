/** The {@code secret} command. */
@NullMarked
package io.forager.app.secret;

import org.jspecify.annotations.NullMarked;
