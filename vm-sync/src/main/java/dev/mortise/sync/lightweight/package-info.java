/** Stack locking: the mark points at a lock record in its owner's frame. */
@NullMarked
package dev.mortise.sync.lightweight;

import org.jspecify.annotations.NullMarked;
