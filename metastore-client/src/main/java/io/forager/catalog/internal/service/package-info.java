/** How Forager's own operations travel: as plain interfaces, called directly or over Thrift. */
@NullMarked
package io.forager.catalog.internal.service;

import org.jspecify.annotations.NullMarked;
