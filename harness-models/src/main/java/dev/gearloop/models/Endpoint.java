package dev.gearloop.models;

import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.settings.Route;
import dev.gearloop.support.Texts;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A route with its key. */
record Endpoint(Route route, @Nullable String key) {
    private static final int MAX_DETAIL = 400;
    // A shorter one is a placeholder, and a part of ordinary words.
    private static final int SHORTEST_REAL_KEY = 8;

    static Endpoint of(Route route, Map<String, String> environment) throws ModelFailure {
        Endpoint endpoint = new Endpoint(route, route.key(environment).orElse(null));
        if (endpoint.key == null
                && route.baseUrl() == null
                && !route.keyVariables().isEmpty()) {
            throw endpoint.failure(ModelFailure.Kind.NOT_SENT, "has no key. Set " + endpoint.keySetting());
        }
        return endpoint;
    }

    /** Names the model in what it alone may be sent back. */
    String owner() {
        return route.protocol() + " " + route.model();
    }

    String keySetting() {
        return route.keyVariables().stream()
                        .findFirst()
                        .map(name -> "the variable " + name + " or ")
                        .orElse("") + "host.apiKey";
    }

    ModelFailure failure(ModelFailure.Kind kind, String what) {
        return new ModelFailure(kind, sentence(what));
    }

    String sentence(String what) {
        return "The model " + route.model() + " " + what;
    }

    /** Makes a server's words fit for one line of a message. */
    String quote(String detail) {
        String masked = key == null || key.length() < SHORTEST_REAL_KEY ? detail : detail.replace(key, "***");
        return StringUtils.stripEnd(Texts.oneLine(masked, MAX_DETAIL), ".");
    }

    @Override
    public String toString() {
        return route.toString();
    }
}
