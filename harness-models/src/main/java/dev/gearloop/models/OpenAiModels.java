package dev.gearloop.models;

import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.settings.HarnessSettings;
import java.util.List;
import java.util.function.Supplier;

/** The models that the host's settings name. No client is loaded until one is asked. */
public final class OpenAiModels implements Models {

    private final RefusedFiles refusedFiles = new RefusedFiles();
    private final Supplier<HarnessSettings> settings;

    public OpenAiModels(Supplier<HarnessSettings> settings) {
        this.settings = settings;
    }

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
        Models.Request first = refusedFiles.withoutRefused(route, request);
        try {
            return new StreamingRequest(endpoint, listener).run(first);
        } catch (ModelFailure failure) {
            if (!RefusedFiles.mayExplain(failure, first)) {
                throw failure;
            }
            Models.Reply reply = new StreamingRequest(endpoint, listener).run(RefusedFiles.withoutAny(first));
            refusedFiles.remember(route, first);
            return reply;
        }
    }
}
