package dev.mortise.sync.parts;

import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.memory.Reservations;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.safepoint.Safepoints;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThreads;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Marks;
import dev.mortise.sync.word.Words;

/**
 * What one VM offers to its strategy. This is a record, and a strategy should be one too: the host
 * JIT treats the fields of a constant record as constants, so the indirections vanish.
 *
 * @param reservations native memory that lasts until the heap is closed
 * @param idleMonitorLimit how many monitors may be in use before idle ones are deflated
 */
public record LockParts(
    Words words,
    Parking parking,
    Marks marks,
    LockRecords records,
    LockThreads threads,
    LockListener events,
    KlassTable klasses,
    Safepoints safepoints,
    StackRegion stacks,
    Reservations reservations,
    int idleMonitorLimit) {}
