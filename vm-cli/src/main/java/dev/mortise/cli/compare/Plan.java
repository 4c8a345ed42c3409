package dev.mortise.cli.compare;

import java.nio.file.Path;
import java.time.Duration;

/**
 * What holds for all of a comparison.
 *
 * @param runs the timed samples of each trial
 * @param timeout how long one run or sample may take before it counts as hung
 * @param scratch a folder for the children's output
 */
record Plan(int runs, Duration timeout, Path scratch) {}
