package dev.gearloop.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pty4j.PtyProcessBuilder;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts a command in a pseudo-terminal, and finds everything that it started in turn. */
final class Shell {
    private static final int COLUMNS = 200;
    private static final int ROWS = 50;
    private static final String MARK = "GEARLOOP_TERMINAL";

    private Shell() {}

    static Process start(String command, Path directory, Map<String, String> environment, String mark)
            throws IOException {
        Map<String, String> variables = new HashMap<>(environment);
        variables.keySet().removeIf(name -> name.matches("(?i).*API_?KEY"));
        variables.putAll(Map.of(MARK, mark, "TERM", "xterm", "PAGER", "cat", "GIT_PAGER", "cat"));
        String shell = Files.isExecutable(Path.of("/bin/bash")) ? "/bin/bash" : "/bin/sh";
        // The size that pty4j sets can arrive after the command has asked for it.
        String[] words = File.separatorChar == '\\'
                ? new String[] {"cmd.exe", "/c", command}
                : new String[] {
                    "/bin/sh",
                    "-c",
                    "stty rows " + ROWS + " cols " + COLUMNS + " 2>/dev/null; exec \"$0\" -c \"$1\"",
                    shell,
                    command
                };
        return new PtyProcessBuilder(words)
                .setDirectory(directory.toString())
                .setEnvironment(variables)
                .setInitialColumns(COLUMNS)
                .setInitialRows(ROWS)
                .start();
    }

    /** Kills the descendants of processes, and on Linux also those that left the tree but still carry the mark. */
    static void kill(Stream<Process> roots, String markPrefix) {
        List<ProcessHandle> tree = roots.filter(Process::isAlive)
                .flatMap(root -> ProcessHandle.of(root.pid()).stream())
                .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
                .toList();
        tree.forEach(ProcessHandle::destroyForcibly);
        // Again, for what was forked meanwhile.
        for (int round = 0; round < 5; round++) {
            List<ProcessHandle> marked = ProcessHandle.allProcesses()
                    .filter(process -> carries(process, markPrefix))
                    .toList();
            marked.forEach(ProcessHandle::destroyForcibly);
            if (marked.isEmpty()) {
                return;
            }
        }
    }

    private static boolean carries(ProcessHandle process, String markPrefix) {
        try (InputStream environment = new FileInputStream("/proc/" + process.pid() + "/environ")) {
            return new String(environment.readAllBytes(), UTF_8).contains(MARK + "=" + markPrefix);
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }
}
