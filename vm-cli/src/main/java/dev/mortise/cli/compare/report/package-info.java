/** A comparison's results as a table, JSON and CSV. */
@NullMarked
package dev.mortise.cli.compare.report;

import org.jspecify.annotations.NullMarked;
