package dev.mortise.sync.event;

/** Why a monitor went back to the pool. */
public enum DeflationCause {
  IDLE,
  OBJECT_DIED
}
