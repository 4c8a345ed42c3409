/** Scripts, one thread at a time, that hold a strategy to JLS 17 and to its interface. */
@NullMarked
package dev.mortise.stress.contract;

import org.jspecify.annotations.NullMarked;
