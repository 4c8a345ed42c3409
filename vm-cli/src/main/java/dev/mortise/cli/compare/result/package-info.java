/** What a comparison measured, and the statistics that rank it. */
@NullMarked
package dev.mortise.cli.compare.result;

import org.jspecify.annotations.NullMarked;
