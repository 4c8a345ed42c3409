/** The services from which every strategy and every mutex is built. */
@NullMarked
package dev.mortise.sync.parts;

import org.jspecify.annotations.NullMarked;
