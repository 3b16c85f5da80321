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

    /** Says that this process delivers tasks. */
    void register() throws IOException {
        if (!Files.exists(ownMark())) {
            DurableFiles.replace(ownMark(), new byte[0]);
        }
    }

    void unregister() throws IOException {
        Files.deleteIfExists(ownMark());
    }

    private Path ownMark() {
        return folder().resolve(ProcessIdentity.SELF.pid() + "-" + ProcessIdentity.SELF.startedAt());
    }

    private Path folder() {
        return home.resolve("data/host/couriers");
    }
}
