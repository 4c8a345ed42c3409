/** Programs that the command runs as guests, for its own ends. */
@NullMarked
package dev.mortise.cli.guest;

import org.jspecify.annotations.NullMarked;
