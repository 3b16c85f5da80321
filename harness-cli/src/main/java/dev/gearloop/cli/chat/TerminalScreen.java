package dev.gearloop.cli.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.core.program.Streams;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jline.reader.Completer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** A chat in a terminal, with history and completion. */
final class TerminalScreen implements Screen {
    private final Terminal terminal;
    private final LineReader reader;
    private final Runnable interrupt;

    TerminalScreen(Path historyFile, Completer completer, Runnable interrupt) throws IOException {
        this.interrupt = interrupt;
        DurableFiles.createParent(historyFile);
        terminal = TerminalBuilder.builder()
                .system(true)
                .encoding(UTF_8)
                .dumb(true)
                .build();
        terminal.handle(Terminal.Signal.INT, signal -> interrupt.run());
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .completer(completer)
                .parser(new DefaultParser().quoteChars(new char[0]).escapeChars(null))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .variable(LineReader.HISTORY_FILE, historyFile)
                .build();
    }

    @Override
    public Optional<String> readLine(String prompt) {
        try {
            return Optional.of(reader.readLine(prompt));
        } catch (UserInterruptException e) {
            if (e.getPartialLine().isEmpty()) {
                interrupt.run();
            }
            return Optional.of("");
        } catch (EndOfFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean isReading() {
        return reader.isReading();
    }

    @Override
    public void print(String text) {
        write(Streams.printable(text));
    }

    @Override
    public void note(String line) {
        write(new AttributedString(Streams.printable(line), AttributedStyle.DEFAULT.faint()).toAnsi(terminal) + "\n");
    }

    @Override
    public int width() {
        int columns = terminal.getSize().getColumns();
        return columns > 0 ? columns : 80;
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }

    private void write(String text) {
        if (reader.isReading()) {
            reader.printAbove(text);
        } else {
            terminal.writer().print(text);
            terminal.flush();
        }
    }
}
