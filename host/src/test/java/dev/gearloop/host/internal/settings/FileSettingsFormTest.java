package dev.gearloop.host.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Secret;
import dev.gearloop.host.Host;
import dev.gearloop.host.SettingsForm;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class FileSettingsFormTest extends SettingsFixture {

    record Route(
            String model,
            @Nullable String baseUrl,
            @Secret @Nullable String apiKey) {}

    record OwnSettings(@JsonProperty(defaultValue = "[]") List<Route> models) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "// mine",
                "{} // mine",
                "{\"Sample\": null} // mine",
                "{\"other\": {\"a\": [1, {}]}, // mine\r\n \"sample\": {\"max_count\": \"2\", /* é */ }}"
            })
    void formChangesOneSettingAndKeepsComments(String file) throws IOException {
        Host host = start(configured(file));
        host.settingsForms()
                .get(1)
                .save(Json.MAPPER.createObjectNode().put("maxCount", 9).put("apiKey", "opensesame"));
        host.reload();
        assertThat(created).last().isEqualTo(new Options(9, null, "opensesame"));
        assertThat(Files.readString(home.resolve("config.json")).contains("// mine"))
                .isEqualTo(!file.isEmpty());
        assertThat(host.settingsForms().get(1).values().toString()).doesNotContain("opensesame");
    }

    @Test
    void secretInAListSurvivesOnlyWhileItsElementIsUnchanged() throws IOException {
        Host host = start(configured("{\"host\": {\"models\": [{\"model\": \"a\", \"apiKey\": \"opensesame\"}]}}")
                .settingsType(OwnSettings.class));
        SettingsForm form = host.settingsForms().get(0);
        ObjectNode shown = form.values().asObject();
        assertThat(shown.toString()).doesNotContain("opensesame");
        shown.withArrayProperty("models").insertObject(0).put("model", "b");
        form.save(shown);
        host.reload();
        assertThat(host.settings(OwnSettings.class).models().get(1).apiKey()).isEqualTo("opensesame");
        shown.at("/models/1").asObject().put("baseUrl", "http://localhost/elsewhere");
        assertThatThrownBy(() -> form.save(shown)).hasMessageContaining("type it again");
    }

    @Test
    void invalidChangeLeavesTheFileAlone() throws IOException {
        String file = "{\"sample\": {\"maxCount\": 2}}";
        SettingsForm form = start(configured(file)).settingsForms().get(1);

        assertThatThrownBy(() -> form.save(Json.MAPPER.createObjectNode().put("maxCount", "many")))
                .hasMessageContaining("maxCount");
        assertThat(home.resolve("config.json")).hasContent(file);
    }

    @Test
    void secretInAListIsMarkedInTheSchema() throws IOException {
        SettingsForm form = start(configured("").settingsType(OwnSettings.class))
                .settingsForms()
                .get(0);

        assertThat(form.schema().findParents("writeOnly"))
                .containsExactly(form.schema().at("/properties/models/items/properties/apiKey"));
    }

    @Test
    void harnessCanTrySettingsThatAreNotSaved() throws IOException {
        Host host = start(configured("{}").settingsType(OwnSettings.class));
        ObjectNode changes = Json.MAPPER.createObjectNode();
        changes.putArray("models").addObject().put("model", "b");

        assertThat(host.settingsWith(OwnSettings.class, changes).models())
                .extracting(Route::model)
                .containsExactly("b");
        assertThat(home.resolve("config.json")).hasContent("{}");
    }

    @Test
    void removingOneOfTwoElementsThatLookAlikeAsksForTheSecret() throws IOException {
        String file =
                "{\"host\": {\"models\": [{\"model\": \"a\", \"apiKey\": \"first\"}, {\"model\": \"a\", \"apiKey\": \"second\"}]}}";
        SettingsForm form = start(configured(file).settingsType(OwnSettings.class))
                .settingsForms()
                .get(0);
        ObjectNode shown = form.values().asObject();
        shown.withArrayProperty("models").remove(0);

        assertThatThrownBy(() -> form.save(shown)).hasMessageContaining("type it again");
    }
}
