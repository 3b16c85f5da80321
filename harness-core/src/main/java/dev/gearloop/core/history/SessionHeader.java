package dev.gearloop.core.history;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostSession;
import java.nio.file.Path;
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

    public static SessionHeader main(String id, Path workingDirectory) {
        return new SessionHeader(id, workingDirectory.toAbsolutePath(), false, null);
    }

    public HostSession.Builder describeTo(Host host) {
        HostSession.Builder session = host.session(id).workingDirectory(workingDirectory);
        if (subagent) {
            session.subagent();
        }
        return confinedTo == null ? session : session.confinedTo(confinedTo);
    }
}
