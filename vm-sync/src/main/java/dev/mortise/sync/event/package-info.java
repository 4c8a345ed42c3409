/** Lock events, with their causes, for counters and profilers. */
@NullMarked
package dev.mortise.sync.event;

import org.jspecify.annotations.NullMarked;
