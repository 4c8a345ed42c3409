/** The natives under the guest's management beans. */
@NullMarked
package dev.mortise.core.natives.management;

import org.jspecify.annotations.NullMarked;
