/** The SQL gateway: sessions over HiveServer2's protocol. */
@NullMarked
package io.forager.app.gateway;

import org.jspecify.annotations.NullMarked;
