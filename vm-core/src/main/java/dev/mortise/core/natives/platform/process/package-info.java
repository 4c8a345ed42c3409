/** The natives of child processes and the environment. */
@NullMarked
package dev.mortise.core.natives.platform.process;

import org.jspecify.annotations.NullMarked;
