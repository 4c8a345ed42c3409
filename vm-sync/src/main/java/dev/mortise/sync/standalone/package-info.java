/** A heap and its locks with no class loaded, for testing and measuring a strategy. */
@NullMarked
package dev.mortise.sync.standalone;

import org.jspecify.annotations.NullMarked;
