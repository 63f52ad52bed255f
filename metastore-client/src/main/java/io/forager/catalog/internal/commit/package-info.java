/** The commit protocol, as writers, readers and the metastore share it. */
@NullMarked
package io.forager.catalog.internal.commit;

import org.jspecify.annotations.NullMarked;
