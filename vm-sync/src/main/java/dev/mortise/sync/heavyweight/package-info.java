/** The strategy that gives every locked object a monitor. */
@NullMarked
package dev.mortise.sync.heavyweight;

import org.jspecify.annotations.NullMarked;
