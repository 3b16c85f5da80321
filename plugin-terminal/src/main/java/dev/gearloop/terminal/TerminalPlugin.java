package dev.gearloop.terminal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.SessionEnd;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The six tools. */
record TerminalPlugin(Terminals terminals) implements Plugin {
    private static final int MAX_WAIT_SECONDS = 3_600;
    private static final int MAX_SENT = 64_000;

    record Create(
            String name,
            @JsonPropertyDescription("A shell command") String command,

            @JsonPropertyDescription("Default: the working directory") @Nullable
            String directory,

            @JsonPropertyDescription("false for a server or prompt that never ends by itself")
            @JsonProperty(defaultValue = "true")
            boolean holdTurn) {}

    record Send(
            String name,

            @JsonPropertyDescription("Typed as it is, with no Enter") @Nullable
            String text,

            @JsonPropertyDescription("Pressed after the text, like enter, up or ctrl-c") @Nullable
            List<String> keys) {}

    record Read(
            String name,

            @JsonProperty(value = "wait", defaultValue = "false")
            @JsonPropertyDescription("Wait for the command to exit")
            boolean untilExit,

            @JsonProperty(defaultValue = "300") int timeoutSeconds,

            @JsonPropertyDescription("Return the last output, read or not") @JsonProperty(defaultValue = "false")
            boolean scrollback) {}

    record Wait(
            String name,
            @JsonPropertyDescription("A regular expression") String pattern,
            @JsonProperty(defaultValue = "300") int timeoutSeconds) {}

    record Named(String name) {}

    record Nothing() {}

    record Listing(List<Terminal.Summary> terminals) {}

    record Shown(
            String output,
            Terminal.State state,
            @Nullable Integer exitCode,
            long dropped,
            int more,
            boolean timedOut,
            @Nullable Boolean matched) {
        static Shown of(Terminal.Reading reading, boolean timedOut, @Nullable Boolean matched) {
            return new Shown(
                    reading.page().text(),
                    reading.summary().state(),
                    reading.summary().exitCode(),
                    reading.page().dropped(),
                    reading.page().more(),
                    timedOut,
                    matched);
        }

        String status() {
            return new Terminal.Summary("", "", state, exitCode).status()
                    + (timedOut ? "; the wait ran out" : "")
                    + (matched == null ? "" : "; the pattern was " + (matched ? "found" : "not found"))
                    + (dropped == 0 ? "" : "; " + dropped + " earlier characters were dropped")
                    + (more == 0
                            ? ""
                            : "; " + more + " more characters are unread: read again, or take the end with scrollback");
        }
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return List.of(
                summarising(Tool.builder("terminal_create", Create.class, Terminal.Summary.class))
                        .description(
                                "Starts a command in a new terminal and returns at once. You are told when it ends, so for long work just say that it is running.")
                        .needsApproval()
                        .destructive()
                        .openWorld()
                        .handler((in, call) -> terminals
                                .create(
                                        call.session(),
                                        in.name(),
                                        in.command(),
                                        call.session()
                                                .workingDirectory()
                                                .resolve(requireNonNullElse(in.directory(), "")),
                                        in.holdTurn())
                                .summary())
                        .build(),
                summarising(Tool.builder("terminal_send", Send.class, Terminal.Summary.class))
                        .description("Types text and presses keys in a terminal.")
                        .needsApproval()
                        .destructive()
                        .openWorld()
                        .handler(this::send)
                        .build(),
                showing(Tool.builder("terminal_read", Read.class, Shown.class))
                        .description(
                                "Returns a terminal's new output, at once or when its command exits. A wait that runs out leaves it running.")
                        .nonDestructive()
                        .closedWorld()
                        .handler(this::read)
                        .build(),
                showing(Tool.builder("terminal_wait", Wait.class, Shown.class))
                        .description(
                                "Waits until a terminal's new output matches a pattern, or its command exits, and returns that output.")
                        .nonDestructive()
                        .closedWorld()
                        .handler(this::waitFor)
                        .build(),
                Tool.builder("terminal_list", Nothing.class, Listing.class)
                        .description("Lists this session's terminals.")
                        .readOnly()
                        .closedWorld()
                        .handler((in, call) -> new Listing(terminals.list(call.session())))
                        .render((in, out) -> out.terminals().isEmpty()
                                ? "No terminals."
                                : out.terminals().stream()
                                        .map(one -> one.name() + ": " + one.status() + " (" + one.command() + ")")
                                        .collect(joining("\n")))
                        .build(),
                summarising(Tool.builder("terminal_kill", Named.class, Terminal.Summary.class))
                        .description(
                                "Kills a terminal's command and everything that it started. Its last output stays readable.")
                        .destructive()
                        .idempotent()
                        .closedWorld()
                        .handler((in, call) -> {
                            Terminal terminal = terminals.get(call.session(), in.name());
                            terminal.kill();
                            return terminal.summary();
                        })
                        .build());
    }

    @Override
    public void onSessionEnd(SessionEnd end) {
        terminals.end(end.session());
    }

    @Override
    public void close() {
        terminals.killAll();
    }

    private Terminal.Summary send(Send input, ToolCall call) throws IOException {
        String typed = requireNonNullElse(input.text(), "")
                + Stream.ofNullable(input.keys())
                        .flatMap(List::stream)
                        .map(Keys::of)
                        .collect(joining());
        if (typed.isEmpty() || typed.length() > MAX_SENT) {
            throw new ToolException("invalid_input", "Give text or keys, of at most 64,000 characters");
        }
        Terminal terminal = terminals.get(call.session(), input.name());
        terminal.send(typed);
        return terminal.summary();
    }

    private Shown read(Read input, ToolCall call) throws InterruptedException {
        Terminal terminal = terminals.get(call.session(), input.name());
        boolean timedOut = input.untilExit() && !terminal.awaitExit(limit(input.timeoutSeconds()));
        Terminal.Reading reading = input.scrollback()
                ? new Terminal.Reading(terminal.summary(), new Output.Page(terminal.scrollback(Output.PAGE), 0, 0))
                : terminal.read();
        return Shown.of(reading, timedOut, /* matched= */ null);
    }

    private Shown waitFor(Wait input, ToolCall call) throws InterruptedException {
        Terminal terminal = terminals.get(call.session(), input.name());
        try {
            boolean matched = terminal.awaitPattern(
                            Pattern.compile(input.pattern(), Pattern.MULTILINE), limit(input.timeoutSeconds()))
                    .isPresent();
            return Shown.of(terminal.read(), !matched && terminal.isRunning(), matched);
        } catch (PatternSyntaxException e) {
            throw new ToolException(
                    "invalid_input", "The pattern is not a regular expression: " + e.getDescription(), e);
        }
    }

    private static Duration limit(int seconds) {
        if (seconds < 0 || seconds > MAX_WAIT_SECONDS) {
            throw new ToolException("invalid_input", "timeoutSeconds must be from 0 to 3600");
        }
        return Duration.ofSeconds(seconds);
    }

    private static <I> Tool.Builder<I, Terminal.Summary> summarising(Tool.Builder<I, Terminal.Summary> tool) {
        return tool.render((in, out) -> "Terminal " + out.name() + ": " + out.status());
    }

    private static <I> Tool.Builder<I, Shown> showing(Tool.Builder<I, Shown> tool) {
        return tool.timeLimit(Duration.ofSeconds(MAX_WAIT_SECONDS + 60))
                .render((in, out) -> out.output() + "\n[" + out.status() + "]")
                .presentationMeta((in, out) ->
                        Card.titled("Terminal").terminal(out.output()).text(out.status()));
    }
}
