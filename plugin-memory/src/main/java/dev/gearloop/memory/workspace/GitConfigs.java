package dev.gearloop.memory.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;

/** Reads git's configuration files. */
final class GitConfigs {
    private GitConfigs() {}

    /** Reads one file, without those that it includes. */
    static Config read(Path file) throws IOException {
        Config config = new Config();
        try {
            config.fromText(new String(DurableFiles.read(file), UTF_8).replace("\uFEFF", "") + "\n");
        } catch (ConfigInvalidException e) {
            throw new IOException(file + " cannot be read: " + e.getMessage(), e);
        }
        return config;
    }
}
