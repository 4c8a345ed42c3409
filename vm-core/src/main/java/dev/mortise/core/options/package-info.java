/** What a VM is asked to run, and how: plain values that a launcher or an embedder fills in. */
@NullMarked
package dev.mortise.core.options;

import org.jspecify.annotations.NullMarked;
