/** A guest thread and the frames on its stack. */
@NullMarked
package dev.mortise.core.thread;

import org.jspecify.annotations.NullMarked;
