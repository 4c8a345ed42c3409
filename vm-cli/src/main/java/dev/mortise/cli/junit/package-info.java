/** Runs a JUnit 5 test method on Mortise: under many schedules, or under each lock strategy. */
@NullMarked
package dev.mortise.cli.junit;

import org.jspecify.annotations.NullMarked;
