/** The network's edge, for the metastore and the SQL gateway alike: sockets, TLS and signing in. */
@NullMarked
package io.forager.metastore.internal.listener;

import org.jspecify.annotations.NullMarked;
