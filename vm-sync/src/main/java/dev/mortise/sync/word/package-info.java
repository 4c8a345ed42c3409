/** The only door through which a lock protocol reaches shared memory. */
@NullMarked
package dev.mortise.sync.word;

import org.jspecify.annotations.NullMarked;
