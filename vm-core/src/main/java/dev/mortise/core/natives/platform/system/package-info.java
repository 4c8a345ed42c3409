/** Properties, libraries, signals and other facts about the process. */
@NullMarked
package dev.mortise.core.natives.platform.system;

import org.jspecify.annotations.NullMarked;
