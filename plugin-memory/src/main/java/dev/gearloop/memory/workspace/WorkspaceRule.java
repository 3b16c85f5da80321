package dev.gearloop.memory.workspace;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Retention;
import dev.gearloop.support.UserPaths;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how the memory of some workspaces is kept. With both a folder and a remote, either may match. */
public record WorkspaceRule(
        @JsonPropertyDescription("A folder, which covers those below it. * stands for any text.") @Nullable
        String folder,

        @JsonPropertyDescription("A git remote, like example.com/acme/*.") @Nullable
        String remote,

        Mode mode) {
    /** How a workspace's memory is kept. */
    public enum Mode {
        @JsonProperty("synced")
        SYNCED,
        /** Nothing of it enters git or global scope. */
        @JsonProperty("local")
        LOCAL,
        @JsonProperty("off")
        OFF;

        Retention retention() {
            return switch (this) {
                case SYNCED -> Retention.SYNCED;
                case LOCAL -> Retention.LOCAL;
                case OFF -> Retention.NONE;
            };
        }
    }

    public WorkspaceRule {
        if (requireNonNullElse(folder, "").isBlank()
                && requireNonNullElse(remote, "").isBlank()) {
            throw new IllegalArgumentException("a rule needs a folder or a remote");
        }
    }

    boolean matches(ProjectIdentity project) {
        boolean byFolder = folder != null
                && !folder.isBlank()
                && folderPatterns(folder)
                        .anyMatch(pattern ->
                                project.folders().stream().anyMatch(path -> covers(pattern, path.toString())));
        return byFolder
                || (remote != null
                        && !remote.isBlank()
                        && project.remotes().stream().anyMatch(url -> covers(ProjectIdentity.normalise(remote), url)));
    }

    boolean restrictsARemote() {
        return remote != null && !remote.isBlank() && mode != Mode.SYNCED;
    }

    private static Stream<String> folderPatterns(String typed) {
        String pattern = UserPaths.expandHome(typed.strip());
        boolean absolute = pattern.matches("[/\\\\*].*|[A-Za-z]:.*");
        if (!absolute) {
            return Stream.of("*/" + pattern);
        }
        return pattern.contains("*")
                ? Stream.of(pattern)
                : Stream.of(pattern, ProjectIdentity.real(Path.of(pattern)).toString());
    }

    // Letter case is ignored, because a rule that misses lets private work out.
    private static boolean covers(String pattern, String text) {
        String stem = pattern.replace('\\', '/').replaceFirst("/+\\**$", "");
        String regex = Stream.of(stem.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*"));
        return text.replace('\\', '/').matches("(?iu)" + regex + "(/.*)?");
    }
}
