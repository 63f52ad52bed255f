/** The implementations of Forager's own services. */
@NullMarked
package io.forager.metastore.internal.service;

import org.jspecify.annotations.NullMarked;
