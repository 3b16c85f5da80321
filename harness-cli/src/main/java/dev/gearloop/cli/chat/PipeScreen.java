package dev.gearloop.cli.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.core.program.Streams;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A chat through pipes: no prompt, no colour and no wrapping. */
final class PipeScreen implements Screen {
    private final BufferedReader in;
    private final PrintStream out;

    PipeScreen(Streams streams) {
        in = new BufferedReader(new InputStreamReader(streams.in(), UTF_8));
        out = streams.out();
    }

    @Override
    public Optional<String> readLine(String prompt) throws IOException {
        return Optional.ofNullable(in.readLine()).map(line -> StringUtils.stripStart(line, "\uFEFF"));
    }

    @Override
    public boolean isReading() {
        return false;
    }

    @Override
    public void print(String text) {
        out.print(Streams.printable(text));
        out.flush();
    }

    @Override
    public void note(String line) {
        print(line + "\n");
    }

    @Override
    public int width() {
        return Integer.MAX_VALUE;
    }

    @Override
    public void close() {}
}
