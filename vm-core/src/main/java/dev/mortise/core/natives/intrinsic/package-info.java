/** Host code that runs in place of library methods which HotSpot also replaces. */
@NullMarked
package dev.mortise.core.natives.intrinsic;

import org.jspecify.annotations.NullMarked;
