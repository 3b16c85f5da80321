package dev.gearloop.api;

/** The end of a turn. A turn that failed or was cancelled may have no reply. */
public interface TurnEnd {
    Session session();

    Turn turn();

    /**
     * Returns what began the turn. Unless that is a person, do not take its prompt for the user's words.
     *
     * @since 0.2.0
     */
    default Turn.Origin origin() {
        return Turn.Origin.of(turn(), session().provenance());
    }
}
