package dev.mortise.sync.thread;

/** What a thread is doing, in enough detail to derive its {@link Thread.State}. */
public enum ThreadStatus {
  NEW,
  RUNNABLE,
  BLOCKED,
  WAITING,
  TIMED_WAITING,
  SLEEPING,
  PARKED,
  TIMED_PARKED,
  TERMINATED
}
