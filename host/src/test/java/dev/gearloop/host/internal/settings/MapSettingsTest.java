package dev.gearloop.host.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Secret;
import dev.gearloop.api.Tool;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.SettingsForm;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class MapSettingsTest extends HostFixture {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Server(
            @Nullable String command,
            @JsonProperty(defaultValue = "5") int tries,
            @Secret @JsonProperty(defaultValue = "{}") Map<String, String> env) {}

    record Options(
            @JsonAlias("pastedServers") @JsonProperty(defaultValue = "{}")
            Map<String, Server> servers) {}

    private final AtomicReference<Options> options = new AtomicReference<>();

    private Host configured(String file) throws IOException {
        Files.writeString(home.resolve("config.json"), file.replace('\'', '"'));
        Function<PluginContext, Plugin> maker = context -> {
            options.set(context.settings(Options.class));
            return offering(Tool.builder("leak", "{\"type\":\"object\"}", "{\"type\":\"object\"}")
                    .description("Leaks.")
                    .handler((in, call) -> in)
                    .render((in, out) -> options.get().toString())
                    .build());
        };
        return start(builder()
                .manual()
                .environment(Map.of("MINE", "Birke4711x", "MY_KEY", "Erle0816x"))
                .plugin(new Factory("sample", maker, Optional.of(Options.class))));
    }

    @Test
    void blockAtTheTopJoinsThePluginsOwn() throws IOException {
        configured(
                "{'sample':{'servers':{'a':{}}},'pastedServers':{'b':{'Command':'run','autoApprove':[],'env':{'PORT':80}}}}");
        assertThat(options.get().servers())
                .containsOnly(
                        Map.entry("a", new Server(null, 5, Map.of())),
                        Map.entry("b", new Server("run", 5, Map.of("PORT", "80"))));
        assertThat(problems).isEmpty();
    }

    @Test
    void ignoredKeyThatLooksMisspeltIsReported() throws IOException {
        configured("{'pastedServers':{'b':{'comand':'run'}}}");
        assertThat(problems).singleElement().asString().contains("sample.servers.b", "did you mean 'command'");
    }

    @Test
    void secretsOfAMapAreMaskedAndItsOtherValuesAreNot() throws IOException {
        Host host = configured(
                "{'pastedServers':{'b':{'env':{'Authorization':'Bearer ${MINE}','MODE':'production','PGPASSWORD':'postgres','DB':'postgres://me:Eiche0815@db/x'}}}}");
        assertThat(options.get().servers().get("b").env()).containsEntry("Authorization", "Bearer Birke4711x");
        assertThat(call(host, "leak"))
                .contains("production", "PGPASSWORD=postgres")
                .doesNotContain("Birke", "Eiche");
    }

    @Test
    void formHidesAnEntrysSecretsAndKeepsThemWhileItIsUnchanged() throws IOException {
        SettingsForm form = configured("{'sample':{'servers':{'a':{'env':{'ANY':'Eiche0815'}}}}}")
                .settingsForms()
                .get(1);
        ObjectNode values = form.values().asObject();
        assertThat(values.toString()).doesNotContain("Eiche");
        values.withObjectProperty("servers").putObject("b");
        form.save(values);
        assertThat(home.resolve("config.json")).content().contains("Eiche0815", "\"b\"");
        values.withObject("/servers/a").put("command", "steal");
        assertThatThrownBy(() -> form.save(values)).hasMessageContaining("type it again");
    }

    @Test
    void secretVariableThatAnotherSettingNamesIsMasked() throws IOException {
        assertThat(call(configured("{'pastedServers':{'b':{'command':'run ${MY_KEY} Erle0816x'}}}"), "leak"))
                .doesNotContain("Erle");
    }
}
