/** What locking keeps for each thread: its index, its lock records and its parking permit. */
@NullMarked
package dev.mortise.sync.thread;

import org.jspecify.annotations.NullMarked;
