package dev.gearloop.models;

import dev.gearloop.core.model.ModelFailure;

/** Why a reply ended. Any reason but {@link #WHOLE} completes the sentence "The model X …". */
record Ending(ModelFailure.Kind kind, String reason) {
    static final Ending WHOLE = unfinished("");
    static final Ending UNSAID = new Ending(ModelFailure.Kind.UNCERTAIN, "broke off before its reply was finished");
    static final Ending OUTPUT_LIMIT =
            unfinished("was cut off at its length limit. Ask it to go on, or raise the limit in host.extraBody");

    static Ending refused(String words) {
        return unfinished("refused to answer" + (words.isBlank() ? "" : ": " + words));
    }

    static Ending filtered(String cause) {
        return unfinished("was stopped by its provider's content filter (" + cause + ")");
    }

    static Ending stopped(String cause) {
        return unfinished("was cut off by its provider (" + cause + ")");
    }

    private static Ending unfinished(String reason) {
        return new Ending(ModelFailure.Kind.UNFINISHED, reason);
    }
}
