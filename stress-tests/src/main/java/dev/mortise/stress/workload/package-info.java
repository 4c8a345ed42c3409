/** Benchmarks of {@code synchronized} in plain Java, which run on Mortise and on HotSpot alike. */
@NullMarked
package dev.mortise.stress.workload;

import org.jspecify.annotations.NullMarked;
