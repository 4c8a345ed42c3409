package dev.mortise.sync.event;

/** Totals over all locks of one VM. A bulk operation counts as one revocation. */
public record LockCounts(long acquisitions, long contended, long inflations, long revocations) {}
