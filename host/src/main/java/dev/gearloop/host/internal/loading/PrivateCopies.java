package dev.gearloop.host.internal.loading;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Copies of jars in the temporary folder, so that overwriting an original cannot break a running plugin. */
final class PrivateCopies {
    private static final String PREFIX = "gearloop-jar-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})-.*");
    private static final AtomicBoolean SWEPT = new AtomicBoolean();

    private PrivateCopies() {}

    static Path copy(Path jar) throws IOException {
        Path copy = Files.createTempFile(PREFIX + ProcessHandle.current().pid() + "-", ".jar");
        // Written in place, so that the copy keeps the temporary file's private permissions.
        try (FileChannel in = FileChannel.open(jar);
                FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            long copied = 0;
            for (long more = 1; more > 0; copied += more) {
                more = in.transferTo(copied, Long.MAX_VALUE, out);
            }
        } catch (IOException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
        if (SWEPT.compareAndSet(false, true)) {
            removeThoseOfKilledProcesses(requireNonNull(copy.getParent()));
        }
        return copy;
    }

    private static void removeThoseOfKilledProcesses(Path folder) throws IOException {
        try (DirectoryStream<Path> copies = Files.newDirectoryStream(folder, PREFIX + "*.jar")) {
            for (Path copy : copies) {
                Matcher name = NAME.matcher(copy.getFileName().toString());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    // Another user's copy stays, which is fine.
                    boolean unused = copy.toFile().delete();
                }
            }
        }
    }
}
