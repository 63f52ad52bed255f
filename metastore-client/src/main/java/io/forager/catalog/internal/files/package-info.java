/** Changing files and folders, as both the metastore and writers do: NIO or Hadoop. */
@NullMarked
package io.forager.catalog.internal.files;

import org.jspecify.annotations.NullMarked;
