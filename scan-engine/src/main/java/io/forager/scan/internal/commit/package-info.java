/** Writing files so that readers see a statement whole or not at all, and reading them so. */
@NullMarked
package io.forager.scan.internal.commit;

import org.jspecify.annotations.NullMarked;
