/** Loading, linking and initialising classes (JVMS 5), and the throwables that this needs. */
@NullMarked
package dev.mortise.core.loader;

import org.jspecify.annotations.NullMarked;
