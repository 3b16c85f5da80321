package dev.gearloop.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Secret;
import dev.gearloop.api.Tool;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class SettingsTest extends HostFixture {
    record Options(
            @JsonProperty(defaultValue = "1") int maxCount,
            @Nullable Path folder,
            @Secret @Nullable String apiKey) {}

    record Route(
            String model,
            @Nullable String baseUrl,
            @Secret @Nullable String apiKey) {}

    record OwnSettings(@JsonProperty(defaultValue = "[]") List<Route> models) {}

    private final List<Options> created = new CopyOnWriteArrayList<>();

    private Host.Builder configured(String file) throws IOException {
        Files.writeString(home.resolve("config.json"), file);
        return builder()
                .manual()
                .plugin(new Factory(
                        "sample",
                        context -> {
                            created.add(context.settings(Options.class));
                            return offering(Tool.builder("leak", "{\"type\":\"object\"}", "{\"type\":\"object\"}")
                                    .description("Leaks.")
                                    .handler((in, call) -> {
                                        throw new IOException("refused "
                                                + context.settings(Options.class)
                                                        .apiKey());
                                    })
                                    .build());
                        },
                        Optional.of(Options.class)));
    }

    @Test
    void fileIsReadAsPeopleWriteIt() throws IOException {
        start(configured("\uFEFF{ // mine\r\n \"Sample\": {\"max_count\": \"7\", \"folder\": \"~/notes\",},}"));
        start(configured("{\"sample\": {\"folder\": \"\"}}"));
        assertThat(created)
                .containsExactly(
                        new Options(7, Path.of(System.getProperty("user.home"), "notes"), null),
                        new Options(1, null, null));
    }

    @Test
    void flagOutranksEnvironmentWhichOutranksTheFile() throws IOException {
        String file = "{\"sample\": {\"maxCount\": 2}}";
        start(configured(file));
        start(configured(file).environment(Map.of("GEARLOOP_SAMPLE_MAX_COUNT", "3")));
        start(configured(file)
                .environment(Map.of("GEARLOOP_SAMPLE_MAX_COUNT", "3"))
                .setting("sample.maxCount", "4"));
        assertThat(created).extracting(Options::maxCount).containsExactly(2, 3, 4);
    }

    @Test
    void misspeltKeyIsNamedWithTheRightOne() throws IOException {
        assertThat(start(configured("{\"sample\": {\"maxCuont\": 2}}"))
                        .plugins()
                        .get(0)
                        .error()
                        .orElseThrow())
                .contains("'maxCuont'", "did you mean 'maxCount'");
    }

    @Test
    void secretComesFromTheEnvironmentAndIsMasked() throws IOException {
        Host host = start(configured("{\"sample\": {\"apiKey\": \"${env:MY_KEY}\"}}")
                .environment(Map.of("MY_KEY", "opensesame")));
        assertThat(call(host, "leak")).contains("refused ***");
        assertThat(home.resolve("logs/sample.log"))
                .content()
                .contains("refused")
                .doesNotContain("opensesame");
    }

    @Test
    void onlyAValidChangeRecreatesThePlugin() throws IOException {
        Host host = start(configured("{}"));
        for (String file : List.of(
                "{\"host\": {\"maxSteps\": 3}}",
                "{\"sample\": {\"maxCount\": \"many\"}}",
                "{broken",
                "{\"sample\": {\"maxCount\": 5}}")) {
            Files.writeString(home.resolve("config.json"), file);
            host.reload();
            assertThat(host.plugins().get(0).isActive()).isTrue();
        }
        assertThat(created).extracting(Options::maxCount).containsExactly(1, 5);
        assertThat(problems).hasSize(2);
    }

    @Test
    void brokenOrNewerFileIsRefused() {
        assertThatThrownBy(() -> configured("{\n\"a\": }").build())
                .isInstanceOf(HostException.class)
                .hasMessageContaining("line 2");
        assertThatThrownBy(() -> configured("{\"version\": 2}").build()).hasMessageContaining("newer Gearloop");
    }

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
}
