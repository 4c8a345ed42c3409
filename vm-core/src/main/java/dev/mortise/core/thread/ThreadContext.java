package dev.mortise.core.thread;

import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.safepoint.Safepoints;
import dev.mortise.sync.locks.Locks;

/** What all threads of one VM share. */
public record ThreadContext(
    Safepoints safepoints,
    ObjectModel model,
    Locks locks,
    FrameShapes shapes,
    ThreadFields fields,
    ThreadCensus census) {}
