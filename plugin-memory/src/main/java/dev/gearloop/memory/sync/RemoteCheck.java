package dev.gearloop.memory.sync;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.settings.MemorySettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.eclipse.jgit.lib.RepositoryCache;
import org.eclipse.jgit.util.FS;

/** Looks at a remote that a person has entered, before anything is sent there. */
public final class RemoteCheck {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private RemoteCheck() {}

    /** Throws a {@link ToolException} unless a remote, if one is set, is spelt like one. */
    public static void requireAddress(MemorySettings settings) {
        Optional.ofNullable(settings.remote()).ifPresent(RemoteAddress::parse);
    }

    /** Lists the remote's branches, as a sync does first, and says how that went. */
    public static String reach(MemorySettings settings, Map<String, String> environment) throws IOException {
        if (settings.remote() == null) {
            throw new ToolException("sync_no_remote", "remote is empty, so there is nothing to test");
        }
        RemoteAddress address = RemoteAddress.parse(settings.remote());
        if (address.isFolder()) {
            if (RepositoryCache.FileKey.resolve(new File(address.uri().getPath()), FS.DETECTED) == null) {
                throw address.missing("the folder is missing, or holds none");
            }
            return "There is a repository at " + address + ".";
        }
        // In a repository of its own, since the store may not exist yet.
        Path scratch = Files.createTempDirectory("gearloop-remote-");
        try {
            Git.create(scratch);
            try (Git git = new Git(scratch, Clock.systemUTC())) {
                GitProgram.Run listing =
                        new GitProgram(git, address, settings, environment).run(LIMIT, List.of("ls-remote"), List.of());
                if (listing.status() != 0) {
                    throw address.failure(listing.err());
                }
                return address + " answers, and may be read. The first sync shows whether it may be written.";
            }
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }
}
