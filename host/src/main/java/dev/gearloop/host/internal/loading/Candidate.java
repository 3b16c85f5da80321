package dev.gearloop.host.internal.loading;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.settings.SettingsResolver;
import dev.gearloop.support.SafeNames;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A factory that asks to run, from a jar or from the harness itself. Compared by identity. */
public final class Candidate {
    private final PluginFactory factory;
    private final @Nullable PluginJar jar;
    private final String id;
    private final boolean hasRetentionRules;
    private final boolean interceptsTools;
    private final @Nullable Class<? extends Record> settingsType;

    private Candidate(PluginFactory factory, @Nullable PluginJar jar) {
        this.factory = factory;
        this.jar = jar;
        id = factory.id();
        hasRetentionRules = factory.hasRetentionRules();
        interceptsTools = factory.interceptsTools();
        settingsType = factory.settingsType().orElse(null);
    }

    /** Runs the factory's code. */
    public static Candidate embedded(PluginFactory factory) {
        return checked(new Candidate(factory, /* jar= */ null));
    }

    /** Runs the factory's code. */
    static Candidate inJar(PluginFactory factory, PluginJar jar) {
        return checked(new Candidate(factory, jar));
    }

    private static Candidate checked(Candidate candidate) {
        if (!SafeNames.isValid(candidate.id)
                || Set.of(SettingsResolver.HOST, "version").contains(candidate.id)) {
            throw new HostException("the plugin id '" + candidate.id
                    + "' must be lower-case letters, digits and dashes, and neither 'host' nor 'version'");
        }
        return candidate;
    }

    public String id() {
        return id;
    }

    public PluginFactory factory() {
        return factory;
    }

    public Optional<PluginJar> jar() {
        return Optional.ofNullable(jar);
    }

    public Optional<Path> path() {
        return jar().map(PluginJar::path);
    }

    public boolean hasRetentionRules() {
        return hasRetentionRules;
    }

    public boolean interceptsTools() {
        return interceptsTools;
    }

    public @Nullable Class<? extends Record> settingsType() {
        return settingsType;
    }

    public ClassLoader loader() {
        return jar == null ? factory.getClass().getClassLoader() : jar.loader();
    }

    /** Says where it comes from. */
    public String origin() {
        return jar == null
                ? factory.getClass().getName()
                : jar.path().getFileName().toString();
    }
}
