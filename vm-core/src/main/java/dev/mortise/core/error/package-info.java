/** How a guest exception travels through host code. */
@NullMarked
package dev.mortise.core.error;

import org.jspecify.annotations.NullMarked;
