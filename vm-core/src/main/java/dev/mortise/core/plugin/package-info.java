/** Jars that add strategies, collectors, natives or listeners to a VM. */
@NullMarked
package dev.mortise.core.plugin;

import org.jspecify.annotations.NullMarked;
