package dev.gearloop.scheduler;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.ProcessIdentity;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Knows whether any process delivers the tasks of a home. */
public record DispatcherRegistry(Path home) {
    public boolean anyRuns() throws IOException {
        if (!Files.isDirectory(folder())) {
            return false;
        }
        try (DirectoryStream<Path> marks = Files.newDirectoryStream(folder(), "[0-9]*")) {
            for (Path mark : marks) {
                String[] name = mark.getFileName().toString().split("-");
                ProcessIdentity process = new ProcessIdentity(Long.parseLong(name[0]), Long.parseLong(name[1]));
                if (process.equals(ProcessIdentity.SELF) || process.runsElsewhere()) {
                    return true;
                }
                Files.deleteIfExists(mark);
            }
        }
        return false;
    }

    void announce(boolean delivering) throws IOException {
        Path mark = folder().resolve(ProcessIdentity.SELF.pid() + "-" + ProcessIdentity.SELF.startedAt());
        if (!delivering) {
            Files.deleteIfExists(mark);
        } else if (!Files.exists(mark)) {
            DurableFiles.replace(mark, new byte[0]);
        }
    }

    private Path folder() {
        return home.resolve("data/host/couriers");
    }
}
