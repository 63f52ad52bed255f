/** The HTTP port: its routes, credentials, limits and errors. */
@NullMarked
package io.forager.app.http;

import org.jspecify.annotations.NullMarked;
