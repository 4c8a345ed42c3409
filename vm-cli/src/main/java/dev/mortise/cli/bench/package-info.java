/** The bench command: the engine's speed beside HotSpot's. */
@NullMarked
package dev.mortise.cli.bench;

import org.jspecify.annotations.NullMarked;
