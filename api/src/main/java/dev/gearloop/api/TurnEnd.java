package dev.gearloop.api;

/** The end of a turn. A turn that failed or was cancelled may have no reply. */
public interface TurnEnd {
    Session session();

    Turn turn();
}
