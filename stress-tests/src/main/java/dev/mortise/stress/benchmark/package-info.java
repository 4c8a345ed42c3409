/** Plain Java programs that time the engine rather than its locks. */
@NullMarked
package dev.mortise.stress.benchmark;

import org.jspecify.annotations.NullMarked;
