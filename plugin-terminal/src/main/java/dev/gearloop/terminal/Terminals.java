package dev.gearloop.terminal;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Session;
import dev.gearloop.api.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The terminals of all sessions. A session sees only its own, and a name is never more than a key. */
final class Terminals {
    private static final int MAX_RUNNING = 32;
    private static final int MAX_KEPT = 128;
    private static final int MAX_NAME = 100;

    private record Key(String session, String name) {}

    private final PluginContext context;
    private final String mark = UUID.randomUUID() + "/";
    private final Map<Key, Terminal> terminals = new LinkedHashMap<>();

    Terminals(PluginContext context) {
        this.context = context;
    }

    synchronized Terminal create(Session session, String name, String command, Path directory, boolean holdsTurn) {
        Key key = new Key(session.id(), name);
        if (!Files.isDirectory(directory)) {
            throw new ToolException("invalid_input", directory + " is not a folder");
        }
        if (name.isBlank() || name.length() > MAX_NAME || command.isBlank() || command.contains("\0")) {
            throw new ToolException("invalid_input", "A terminal needs a name of 1 to 100 characters, and a command");
        }
        if (terminals.containsKey(key) && terminals.get(key).isRunning()) {
            throw new ToolException(
                    "name_in_use", "A terminal of that name is running; kill it, or choose another name");
        }
        if (terminals.values().stream().filter(Terminal::isRunning).count() >= MAX_RUNNING) {
            throw new ToolException("too_many", "The limit is 32 running terminals; kill one");
        }
        String own = mark + UUID.randomUUID();
        Terminal terminal;
        try {
            terminal = new Terminal(name, command, own, Shell.start(command, directory, context.environment(), own));
        } catch (IOException e) {
            throw new ToolException("cannot_start", "Cannot start a terminal: " + e.getMessage(), e);
        }
        terminals.remove(key);
        terminals.values().stream()
                .filter(old -> terminals.size() >= MAX_KEPT && !old.isRunning())
                .findFirst()
                .ifPresent(terminals.values()::remove);
        terminals.put(key, terminal);
        terminal.watch(context.service(BackgroundWork.class)
                .filter(work -> holdsTurn)
                .flatMap(work -> work.start(session, "terminal " + name, terminal::kill)));
        return terminal;
    }

    synchronized Terminal get(Session session, String name) {
        return Optional.ofNullable(terminals.get(new Key(session.id(), name)))
                .orElseThrow(() -> new ToolException(
                        "not_found", "This session has no terminal of that name; terminal_list shows them"));
    }

    synchronized List<Terminal.Summary> list(Session session) {
        return terminals.entrySet().stream()
                .filter(entry -> entry.getKey().session().equals(session.id()))
                .map(entry -> entry.getValue().summary())
                .toList();
    }

    /** Kills a session's terminals with all that they started, and forgets them. */
    synchronized void end(Session session) {
        List<Key> own = terminals.keySet().stream()
                .filter(key -> key.session().equals(session.id()))
                .toList();
        own.forEach(key -> requireNonNull(terminals.remove(key)).kill());
    }

    synchronized void killAll() {
        if (!terminals.isEmpty()) {
            terminals.values().stream().filter(Terminal::isRunning).forEach(Terminal::kill);
            Shell.kill(Stream.of(), mark);
        }
    }
}
