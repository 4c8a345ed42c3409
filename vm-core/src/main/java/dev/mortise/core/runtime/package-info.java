/** One running VM: its parts, its threads, and the operations that both tiers share. */
@NullMarked
package dev.mortise.core.runtime;

import org.jspecify.annotations.NullMarked;
