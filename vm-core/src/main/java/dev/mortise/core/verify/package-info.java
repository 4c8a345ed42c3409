/** Refuses malformed class files and unsafe code, before the rest of the VM relies on them. */
@NullMarked
package dev.mortise.core.verify;

import org.jspecify.annotations.NullMarked;
