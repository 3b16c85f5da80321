package dev.gearloop.cli.chat;

import static java.util.stream.Collectors.joining;

import dev.gearloop.connect.resident.ResidentStarter;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Approvals;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads lines, and hands each to a command, a waiting question or the model. */
public final class Chat {
    private static final long POLL_MILLIS = 10;

    private final Harness harness;
    private final Approvals approvals;
    private final Screen screen;
    private final ChatSessions sessions;
    private final ChatCommands commands;
    private final Set<Approvals.Question> asked = ConcurrentHashMap.newKeySet();
    // Not on the thread that reads, which must be free to take the answer if a command leads to a question.
    private final ExecutorService commandThread = Threads.queue("gearloop-command");
    private CompletableFuture<?> turn = CompletableFuture.completedFuture(null);
    private @Nullable Thread inCommand;
    private volatile boolean anyFailed;

    private Chat(Program program) throws IOException {
        approvals = new Approvals();
        harness = program.start(Program.Mode.OWN_CHAT, host -> host.approver(approvals));
        screen = Streams.isInteractive()
                ? new TerminalScreen(
                        program.home().resolve("sessions/.history"), new Completion(this::tools), this::interrupt)
                : new PipeScreen(program.streams());
        sessions = new ChatSessions(harness, screen);
        commands = new ChatCommands(harness, sessions, screen, program.streams());
        approvals.onChange(this::askNewQuestions);
    }

    /** Runs a chat to its end, and returns the exit status. From a pipe, a turn without a reply makes it 1. */
    public static int run(Program program, @Nullable String session, boolean resumesLatest)
            throws IOException, InterruptedException {
        Chat chat = new Chat(program);
        try (Screen screen = chat.screen) {
            if (Streams.isInteractive()) {
                program.streams().sendNotesTo(screen::note);
            }
            if (resumesLatest) {
                chat.sessions.openLatest();
            } else if (session == null) {
                chat.sessions.openNew();
            } else {
                chat.sessions.open(session);
            }
            chat.greet();
            chat.harness.startTasks();
            chat.readLines();
            chat.sessions.discardUnused();
            chat.handOverTasks(program);
            // While the screen is still there to show how the turns end.
            program.close();
        } finally {
            program.streams().sendNotesTo(program.streams().err()::println);
        }
        return chat.anyFailed && !Streams.isInteractive() ? 1 : 0;
    }

    private void handOverTasks(Program program) {
        harness.runner().wakeWith(new ResidentStarter(program)::start);
        try {
            harness.handOverTasks();
        } catch (IOException e) {
            screen.note("Nothing was started for the tasks that wait: " + e.getMessage());
        }
    }

    private void greet() {
        if (Streams.isInteractive()) {
            String plugins = harness.plugins().stream()
                    .filter(PluginStatus::isActive)
                    .map(PluginStatus::id)
                    .collect(joining(", "));
            screen.note("Session " + sessions.current().header().id() + " · model: "
                    + harness.models().routes().stream().findFirst().orElse("none") + " · plugins: " + plugins
                    + " · /help");
            if (harness.models().routes().isEmpty()) {
                screen.note(Conversation.NO_MODEL);
            }
        }
    }

    private void readLines() throws IOException, InterruptedException {
        while (true) {
            while (!turn.isDone() && approvals.questions().stream().noneMatch(asked::contains)) {
                Thread.sleep(POLL_MILLIS);
            }
            Optional<String> line = screen.readLine("> ").map(String::strip);
            if (line.isEmpty() || line.get().matches("/(quit|exit)")) {
                approvals.denyFromNowOn();
                // A script that ends without /quit also waits for its background work.
                BooleanSupplier busy = () ->
                        !turn.isDone() || (line.isEmpty() && sessions.current().hasActiveTurn());
                while (!Streams.isInteractive() && busy.getAsBoolean()) {
                    Thread.sleep(POLL_MILLIS);
                }
                return;
            }
            if (!answers(line.get()) && !line.get().isEmpty()) {
                handle(line.get());
            }
        }
    }

    // Any line but a yes denies, and one that is no answer at all still counts as input.
    private boolean answers(String line) {
        Optional<Approvals.Question> question =
                approvals.questions().stream().filter(asked::contains).findFirst();
        question.ifPresent(open -> approvals.answer(open, line.matches("(?i)y|yes")));
        return question.isPresent() && line.matches("(?i)y|yes|n|no");
    }

    private void handle(String line) {
        if (line.startsWith("/") && !line.startsWith("//")) {
            turn = CompletableFuture.supplyAsync(() -> command(line), commandThread)
                    .thenCompose(prompt -> prompt.map(this::send).orElse(CompletableFuture.completedFuture(null)));
        } else {
            turn = send(line.replaceFirst("^/", ""));
        }
    }

    private CompletableFuture<Void> send(String text) {
        if (harness.models().routes().isEmpty()) {
            screen.print(Conversation.NO_MODEL + "\nTools work without a model: /help\n");
            return CompletableFuture.completedFuture(null);
        }
        return sessions.current().send(Message.Role.USER, text).thenAccept(outcome -> {
            if (!outcome.replied()) {
                anyFailed = true;
            }
        });
    }

    private Optional<String> command(String line) {
        beginCommand();
        try {
            return commands.run(line);
        } catch (IOException | RuntimeException e) {
            screen.print(Streams.describe(e) + "\n");
            return Optional.empty();
        } finally {
            endCommand();
        }
    }

    private List<ToolDescriptor> tools() {
        return sessions.current().session().allTools();
    }

    private synchronized void beginCommand() {
        inCommand = Thread.currentThread();
        Thread.interrupted();
    }

    private synchronized void endCommand() {
        inCommand = null;
        // A Ctrl-C that came too late must not hit the next line.
        Thread.interrupted();
    }

    private synchronized void interrupt() {
        if (inCommand != null) {
            inCommand.interrupt();
        } else if (!sessions.current().cancel() && approvals.questions().isEmpty()) {
            screen.note("Nothing is running. Ctrl-D or /quit leaves.");
        }
    }

    private void askNewQuestions() {
        List<Approvals.Question> open = approvals.questions();
        asked.retainAll(open);
        open.stream()
                .findFirst()
                .filter(asked::add)
                .ifPresent(question -> screen.print(
                        (question.reason().isEmpty() ? "" : question.reason() + "\n") + "Allow " + question.tool() + " "
                                + question.arguments() + " in session " + question.sessionId() + "? [y/N]\n"));
    }
}
