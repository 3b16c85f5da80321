package dev.gearloop.host.adapter;

/** A chat memory that the adapter cannot see. */
public record NoHistory(String id) implements ChatHistory {
    @Override
    public boolean exists() {
        return false;
    }

    @Override
    public Runnable takeOut() {
        return () -> {};
    }
}
