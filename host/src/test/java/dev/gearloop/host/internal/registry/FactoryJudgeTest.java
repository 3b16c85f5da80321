package dev.gearloop.host.internal.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.ProposedSettings;
import dev.gearloop.api.Secret;
import dev.gearloop.api.ToolException;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.SettingsForm;
import dev.gearloop.support.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class FactoryJudgeTest extends HostFixture {
    record Options(
            @Nullable String server, @Secret @Nullable String key) {}

    private static final class Judging implements PluginFactory {
        @Override
        public String id() {
            return "judging";
        }

        @Override
        public Optional<Class<? extends Record>> settingsType() {
            return Optional.of(Options.class);
        }

        @Override
        public Plugin create(PluginContext context) {
            return offering();
        }

        @Override
        public void checkSettings(ProposedSettings proposed) {
            if ("nowhere".equals(proposed.settings(Options.class).server())) {
                throw new ToolException("invalid_input", "server must be somewhere");
            }
        }

        @Override
        public String testSettings(ProposedSettings proposed) {
            return "Tried " + proposed.settings(Options.class);
        }
    }

    private SettingsForm formOf(PluginFactory factory) {
        return start(builder().manual().plugin(factory)).settingsForms().get(1);
    }

    @Test
    void whatThePluginRefusesIsNotSaved() {
        SettingsForm form = formOf(new Judging());

        assertThatThrownBy(() -> form.save(Json.MAPPER.createObjectNode().put("server", "nowhere")))
                .isInstanceOf(HostException.class)
                .hasMessage("server must be somewhere");
        assertThat(home.resolve("config.json")).doesNotExist();
    }

    @Test
    void testGetsTheUnsavedSettingsAndShowsNoSecret() {
        assertThat(formOf(new Judging())
                        .test(Json.MAPPER
                                .createObjectNode()
                                .put("server", "here")
                                .put("key", "Quokka42Quokka")))
                .isEqualTo("Tried Options[server=here, key=***]");
        assertThat(home.resolve("config.json")).doesNotExist();
    }

    @Test
    void onlyAFactoryThatOverridesTheTestOffersOne() {
        assertThat(formOf(new Judging()).isTestable()).isTrue();
        assertThat(formOf(new Factory("plain", context -> offering(), Optional.of(Options.class)))
                        .isTestable())
                .isFalse();
    }
}
