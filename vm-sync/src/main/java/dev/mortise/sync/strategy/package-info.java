/** The plug point: what a lock strategy must provide. */
@NullMarked
package dev.mortise.sync.strategy;

import org.jspecify.annotations.NullMarked;
