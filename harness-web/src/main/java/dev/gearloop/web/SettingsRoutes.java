package dev.gearloop.web;

import dev.gearloop.core.Harness;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.host.SettingsForm;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Shows, tests and saves the settings. */
record SettingsRoutes(Harness harness) {
    private static final String HARNESS = "host";

    List<ObjectNode> list() {
        return harness.host().settingsForms().stream().map(this::describe).toList();
    }

    boolean save(String id, ObjectNode changes) throws IOException {
        form(id).save(changes);
        harness.host().reload();
        return true;
    }

    /** Tries settings that are not saved, and returns what was found. */
    String test(String id, ObjectNode changes) throws InterruptedIOException {
        return id.equals(HARNESS) ? testModels(changes) : form(id).test(changes);
    }

    private String testModels(ObjectNode changes) throws InterruptedIOException {
        Models models = harness.modelsOf(harness.host().settingsWith(HarnessSettings.class, changes));
        if (models.routes().isEmpty()) {
            throw new HttpError(400, "model is empty, so there is nothing to test");
        }
        try {
            for (String route : models.routes()) {
                models.complete(
                        route, Models.Request.connectionTest(harness.host().tools()), (text, reasoning) -> {});
            }
            return String.join(" and ", models.routes()) + " answered.";
        } catch (ModelFailure e) {
            throw new HttpError(400, harness.host().withoutSecrets(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The server is stopping");
        }
    }

    private SettingsForm form(String id) {
        return harness.host().settingsForms().stream()
                .filter(form -> form.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new HttpError(404, "No plugin has those settings"));
    }

    private ObjectNode describe(SettingsForm form) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("id", form.id())
                .put("testable", form.id().equals(HARNESS) || form.isTestable());
        json.set("schema", form.schema());
        json.set("values", form.values());
        form.overridden().forEach(json.putArray("overridden")::add);
        harness.plugins().stream()
                .filter(plugin -> plugin.id().equals(form.id()))
                .flatMap(plugin -> plugin.error().stream())
                .findFirst()
                .ifPresent(error -> json.put("error", error));
        return json;
    }
}
