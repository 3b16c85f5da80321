package dev.gearloop.host.adapter;

/** The messages that a framework's chat memory has under a conversation's id. */
public interface ChatHistory {
    /** Returns whether anything was said. */
    boolean exists();

    /** Removes the messages, and returns what puts them back. */
    Runnable takeOut();
}
