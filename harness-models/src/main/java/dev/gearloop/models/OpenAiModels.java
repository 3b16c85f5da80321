package dev.gearloop.models;

import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.settings.HarnessSettings;
import java.util.List;
import java.util.function.Supplier;

/** The models that the host's settings name. No client is loaded until one is asked. */
public record OpenAiModels(Supplier<HarnessSettings> settings) implements Models {
    @Override
    public List<String> routes() {
        return settings.get().routes().stream()
                .map(HarnessSettings.Route::model)
                .distinct()
                .toList();
    }

    @Override
    public Models.Reply complete(String route, Models.Request request, Models.Listener listener)
            throws ModelFailure, InterruptedException {
        HarnessSettings.Route endpoint = settings.get().routes().stream()
                .filter(known -> known.model().equals(route))
                .findFirst()
                .orElseThrow(() -> new ModelFailure(ModelFailure.Kind.NOT_SENT, "No model named " + route + " is set"));
        return new StreamingRequest(endpoint, listener).run(request);
    }
}
