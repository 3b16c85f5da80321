package dev.gearloop.scheduler.internal;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.ProcessIdentity;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Knows whether any process delivers one kind of a home's tasks. */
record DispatcherRegistry(Path folder) {
    static DispatcherRegistry ofSessionTasks(Path home) {
        return new DispatcherRegistry(home.resolve("data/host/couriers"));
    }

    static DispatcherRegistry ofStandaloneTasks(Path home) {
        return new DispatcherRegistry(home.resolve("data/host/runners"));
    }

    boolean anyRuns() throws IOException {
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

    /** Says whether this process delivers tasks. */
    void register(boolean delivers) throws IOException {
        if (!delivers) {
            Files.deleteIfExists(ownMark());
        } else if (!Files.exists(ownMark())) {
            DurableFiles.replace(ownMark(), new byte[0]);
        }
    }

    private Path ownMark() {
        return folder().resolve(ProcessIdentity.SELF.pid() + "-" + ProcessIdentity.SELF.startedAt());
    }
}
