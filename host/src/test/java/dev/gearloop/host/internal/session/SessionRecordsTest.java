package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Erasure;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionRecordsTest extends HostFixture {
    record Options(
            @JsonProperty(defaultValue = "SYNCED") Retention keep,
            @JsonProperty(defaultValue = "false") boolean broken) {}

    private static final class Rules implements PluginFactory {
        @Override
        public String id() {
            return "keeper";
        }

        @Override
        public Optional<Class<? extends Record>> settingsType() {
            return Optional.of(Options.class);
        }

        @Override
        public boolean hasRetentionRules() {
            return true;
        }

        @Override
        public Plugin create(PluginContext context) {
            Options options = context.settings(Options.class);
            return new Plugin() {
                @Override
                public Retention retention(Provenance provenance) {
                    if (options.broken()) {
                        throw new IllegalStateException("no answer");
                    }
                    return options.keep();
                }
            };
        }
    }

    private PluginContext otherPlugin;
    private Host host;

    @BeforeEach
    void startHost() {
        host = start(builder()
                .manual()
                .plugin(new Rules())
                .plugin(new Factory(
                        "other",
                        context -> {
                            otherPlugin = context;
                            return offering();
                        },
                        Optional.empty())));
    }

    private void configure(String file) throws IOException {
        Files.writeString(home.resolve("config.json"), file.replace('\'', '"'));
        host.reload();
    }

    private Retention retention() {
        return host.session("main").open().retention();
    }

    @Test
    void onePluginsRuleHoldsForAnother() throws IOException {
        configure("{'keeper': {'keep': 'local'}}");
        assertThat(otherPlugin.applyRules(Provenance.of(home)).retention()).isEqualTo(Retention.LOCAL);
    }

    @Test
    void earlierStricterAnswerWins() {
        Provenance earlier = Provenance.of(home).restrictedTo(Retention.LOCAL);
        assertThat(otherPlugin.applyRules(earlier)).isEqualTo(earlier);
    }

    @Test
    void harnessCanBeStricterThanTheRules() {
        assertThat(host.session("main").restrictedTo(Retention.NONE).open().retention())
                .isEqualTo(Retention.NONE);
    }

    @Test
    void ruleThatFailsLetsNothingBeKept() throws IOException {
        configure("{'keeper': {'broken': true}}");
        assertThat(retention()).isEqualTo(Retention.NONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'kepeer': {'kep': 'local'}}",
                "{'privacy': {'keep': 'local'}}",
                "{'keeper': {'keep': 'locl'}}",
                "{'keeper': {'kep': 'local'}}",
                "{broken"
            })
    void nothingIsKeptUntilTheSettingsAreUnderstood(String file) throws IOException {
        configure(file);
        assertThat(retention()).isEqualTo(Retention.NONE);
        assertThat(problems).anyMatch(problem -> problem.startsWith("Nothing that sessions say is kept"));

        configure("{}");
        assertThat(retention()).isEqualTo(Retention.SYNCED);
    }

    @Test
    void settingsOfAnUnrelatedAbsentPluginStopNothing() throws IOException {
        configure("{'weather': {'city': 'Bern'}}");
        assertThat(retention()).isEqualTo(Retention.SYNCED);
    }

    @Test
    void sessionIsKnownToALaterHostOnceItHasActed() throws IOException {
        host.session("customer")
                .workingDirectory(home)
                .confinedTo("acme")
                .open()
                .step("Hello");
        host.session("idle").open();
        host.close();
        startHost();

        assertThat(otherPlugin.provenanceOf("customer"))
                .containsExactly(Provenance.of(home).confinedTo("acme"));
        assertThat(otherPlugin.provenanceOf("idle")).isEmpty();
    }

    @Test
    void erasureReachesEveryPluginAndThenForgetsTheSessions() throws IOException {
        List<Set<String>> seen = new ArrayList<>();
        Host host = start(builder().plugin(plugin("keeper", new Plugin() {
            @Override
            public StepResult onStep(Step step) {
                return StepResult.of("note", "Their order is late");
            }

            @Override
            public void onErase(Erasure erasure) {
                seen.add(erasure.sessionIds());
                erasure.cannotReach("The nightly backup");
            }
        })));
        host.session("theirs")
                .confinedTo("customer-1")
                .contextRecord(home.resolve("theirs.json"))
                .open()
                .step("Hello");
        host.session("other")
                .confinedTo("customer-2")
                .contextRecord(home.resolve("other.json"))
                .open()
                .step("Hello");

        assertThat(host.erase("customer-1")).containsExactly("The nightly backup");
        host.erase("customer-1");

        assertThat(seen).containsExactly(Set.of("theirs"), Set.of());
        assertThat(home.resolve("theirs.json")).doesNotExist();
        assertThat(home.resolve("other.json")).exists();
    }

    @Test
    void erasureIsNotCompleteWhileAPluginDoesNotRun() {
        Host host = start(builder()
                .plugin(new Factory(
                        "broken",
                        context -> {
                            throw new IllegalStateException("no database");
                        },
                        Optional.empty())));

        assertThatThrownBy(() -> host.erase("customer-1"))
                .hasMessageContaining("not complete")
                .hasMessageContaining("broken does not run");
    }

    @Test
    void erasedContextIsNotWrittenBackByAnOpenSession() throws IOException {
        AtomicReference<PluginContext> given = new AtomicReference<>();
        Host host = start(builder()
                .plugin(new Factory(
                        "echo",
                        context -> {
                            given.set(context);
                            return new Plugin() {
                                @Override
                                public StepResult onStep(Step step) {
                                    return StepResult.of("echo", step.prompt().orElseThrow());
                                }
                            };
                        },
                        Optional.empty())));
        HostSession session =
                host.session("main").contextRecord(home.resolve("record.json")).open();
        session.step("The code is 7741");

        given.get().eraseDelivered(item -> item.text().contains("7741"));
        assertThat(home.resolve("record.json")).content().doesNotContain("code is");
        session.step("Tea at four");

        assertThat(home.resolve("record.json"))
                .content()
                .contains("Tea at four")
                .doesNotContain("code is");
    }
}
