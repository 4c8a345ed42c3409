/** Lincheck's model checker, driving the production protocols through their words and parking. */
@NullMarked
package dev.mortise.stress.model;

import org.jspecify.annotations.NullMarked;
