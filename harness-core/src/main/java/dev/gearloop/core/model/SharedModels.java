package dev.gearloop.core.model;

import dev.gearloop.api.ModelService;
import java.io.IOException;
import java.util.List;

/** The harness's models, as plugins see them. */
public record SharedModels(Models models) implements ModelService {
    @Override
    public List<String> routes() {
        return models.routes();
    }

    @Override
    public String complete(String route, String instructions, String input) throws IOException, InterruptedException {
        return models.complete(route, Models.Request.standalone(instructions, input), (text, reasoning) -> {})
                .text();
    }
}
