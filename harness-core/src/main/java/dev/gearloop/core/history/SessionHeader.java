package dev.gearloop.core.history;

import dev.gearloop.api.Provenance;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostSession;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a session is, fixed when it is first saved. */
public record SessionHeader(
        String id,
        Path workingDirectory,
        boolean subagent,
        @Nullable String confinedTo) {
    public SessionHeader {
        if (id.isBlank() || id.length() > 200) {
            throw new HostException("A session's name must have 1 to 200 characters");
        }
    }

    /** Returns a name for a session that its user did not name. */
    public static String newName() {
        return LocalDate.now(ZoneId.systemDefault()) + "-"
                + UUID.randomUUID().toString().substring(0, 6);
    }

    public static SessionHeader main(String id, Path workingDirectory) {
        return new SessionHeader(id, workingDirectory.toAbsolutePath(), /* subagent= */ false, /* confinedTo= */ null);
    }

    public SessionHeader asSubagent() {
        return new SessionHeader(id, workingDirectory, /* subagent= */ true, confinedTo);
    }

    public SessionHeader confined(String workspaceKey) {
        return new SessionHeader(id, workingDirectory, subagent, workspaceKey);
    }

    public SessionHeader in(Path directory) {
        return new SessionHeader(id, directory, subagent, confinedTo);
    }

    public Provenance provenance() {
        Provenance provenance = confinedTo == null
                ? Provenance.of(workingDirectory)
                : Provenance.of(workingDirectory).confinedTo(confinedTo);
        return subagent ? provenance.asSubagent() : provenance;
    }

    public HostSession.Builder describeTo(Host host) {
        HostSession.Builder session = host.session(id).workingDirectory(workingDirectory);
        if (subagent) {
            session.subagent();
        }
        return confinedTo == null ? session : session.confinedTo(confinedTo);
    }
}
