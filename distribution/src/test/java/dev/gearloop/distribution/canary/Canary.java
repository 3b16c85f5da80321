package dev.gearloop.distribution.canary;

/**
 * One text, known by a word that no other has.
 *
 * @param place the name of the project or of the customer
 * @param mode the place's when the text was written
 */
record Canary(String word, Kind kind, String route, String place, Mode mode) {
    enum Kind {
        TURN,
        FACT,
        TASK,
        /** A prompt that never reached the model. */
        UNSENT
    }

    enum Mode {
        SYNCED,
        LOCAL,
        OFF,
        CONFINED
    }
}
