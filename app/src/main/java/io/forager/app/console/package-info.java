/** The web console's files, its sign-ins, and the routes that the REST API does not have. */
@NullMarked
package io.forager.app.console;

import org.jspecify.annotations.NullMarked;
