/**
 * HotSpot 25's default: the mark says only that the object is held, and the thread knows by whom.
 */
@NullMarked
package dev.mortise.sync.lockstack;

import org.jspecify.annotations.NullMarked;
