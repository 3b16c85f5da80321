package dev.gearloop.memory.sync;

/** What a commit does with a file that has lost many entries at once. */
public enum Deletions {
    /** Leaves the file out of the commit, and reports it. */
    HOLD,
    CONFIRM,
    RESTORE
}
