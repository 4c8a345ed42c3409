package dev.mortise.cli.trace;

/**
 * One line of a trace.
 *
 * @param nanos since the program started
 * @param object its class and its address, which a collection changes; empty for a collection
 */
record TraceEvent(
    long nanos, TracedThread thread, String cause, String object, String site, String detail) {}
