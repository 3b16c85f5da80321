package dev.gearloop.host.internal.registry;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.ProposedSettings;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.settings.SettingsJudge;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/** Asks a plugin's factory about proposed settings, whether or not the plugin runs. */
record FactoryJudge(Candidate candidate, HostEnvironment host) implements SettingsJudge {
    private static final Duration TEST_LIMIT = Duration.ofMinutes(1);

    private record Proposal(Record values, Map<String, String> environment) implements ProposedSettings {
        @Override
        public <S extends Record> S settings(Class<S> type) {
            return type.cast(values);
        }
    }

    @Override
    public void check(Record settings) {
        invoke("checking its settings", PluginInvoker.START_LIMIT, cancelled -> {
            candidate.factory().checkSettings(proposal(settings));
            return settings;
        });
    }

    @Override
    public boolean canTest() {
        return Stream.of(candidate.factory().getClass().getMethods())
                .anyMatch(method ->
                        method.getName().equals("testSettings") && method.getDeclaringClass() != PluginFactory.class);
    }

    @Override
    public String test(Record settings) {
        String finding = invoke(
                "testing its settings",
                TEST_LIMIT,
                cancelled -> requireNonNull(candidate.factory().testSettings(proposal(settings))));
        return host.secrets().mask(candidate.id(), finding);
    }

    private Proposal proposal(Record settings) {
        return new Proposal(settings, host.childEnvironment().get());
    }

    private <T> T invoke(String what, Duration limit, PluginInvoker.Work<T> work) {
        try (PluginInvoker invoker = new PluginInvoker(candidate.id(), candidate.loader(), host.log(candidate.id()))) {
            return invoker.invoke(what, limit, work);
        } catch (PluginFault fault) {
            throw new HostException(host.secrets().mask(candidate.id(), fault.reason()), fault);
        }
    }
}
