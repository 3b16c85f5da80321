package dev.gearloop.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where some data came from, and how far it may be kept. Immutable.
 *
 * <p>Store it beside any work that you put off; Jackson can write and read it. When the work runs, pass it to {@link
 * PluginContext#applyRules}, because the user may have added a rule since.
 *
 * @since 0.2.0
 */
public final class Provenance {
    private record Fields(
            String workingDirectory,
            @Nullable String workspaceKey,
            boolean confined,
            boolean subagent,
            Retention retention) {}

    private final Fields fields;

    private Provenance(Fields fields) {
        this.fields = fields;
    }

    /** Describes a person's session in a directory, before any rule was asked. */
    public static Provenance of(Path workingDirectory) {
        String directory = workingDirectory.toAbsolutePath().normalize().toString();
        return new Provenance(new Fields(
                directory, /* workspaceKey= */ null, /* confined= */ false, /* subagent= */ false, Retention.SYNCED));
    }

    /** See {@link Session#workspaceKey}. */
    public Provenance inWorkspace(String key) {
        return new Provenance(
                new Fields(fields.workingDirectory, key, fields.confined, fields.subagent, fields.retention));
    }

    /** See {@link Session#isConfined}. */
    public Provenance confinedTo(String key) {
        return new Provenance(
                new Fields(fields.workingDirectory, key, /* confined= */ true, fields.subagent, fields.retention));
    }

    public Provenance asSubagent() {
        return new Provenance(new Fields(
                fields.workingDirectory, fields.workspaceKey, fields.confined, /* subagent= */ true, fields.retention));
    }

    /** Returns this with the stricter of two retentions. Nothing ever makes a provenance more generous. */
    public Provenance restrictedTo(Retention retention) {
        return new Provenance(new Fields(
                fields.workingDirectory,
                fields.workspaceKey,
                fields.confined,
                fields.subagent,
                fields.retention.stricter(retention)));
    }

    public Path workingDirectory() {
        return Path.of(fields.workingDirectory);
    }

    public Optional<String> workspaceKey() {
        return Optional.ofNullable(fields.workspaceKey);
    }

    public boolean isConfined() {
        return fields.confined;
    }

    public boolean isSubagent() {
        return fields.subagent;
    }

    public Retention retention() {
        return fields.retention;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Provenance provenance && fields.equals(provenance.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.retention + " from " + workspaceKey().orElse(fields.workingDirectory);
    }

    @JsonValue
    Fields fields() {
        return fields;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Provenance fromFields(Fields fields) {
        requireNonNull(fields.workingDirectory, "workingDirectory");
        requireNonNull(fields.retention, "retention");
        return new Provenance(fields);
    }
}
