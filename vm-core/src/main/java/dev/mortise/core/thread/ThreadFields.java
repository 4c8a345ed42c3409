package dev.mortise.core.thread;

/** Offsets of the fields that the VM shares with {@code java.lang.Thread} and its field holder. */
public record ThreadFields(
    int vmThread, int interrupted, int holder, int holderStatus, int holderDaemon) {}
