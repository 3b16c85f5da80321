package dev.gearloop.core.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.host.HostException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The process's standard streams, kept from plugins so that nothing they print can break a protocol. */
public final class Streams {
    private static final String PLUGIN_THREAD = "gearloop-plugin-";
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private final InputStream in = System.in;
    private final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private volatile Consumer<String> notes = err::println;
    private long lastProgress = System.nanoTime();

    private Streams() {}

    /** Takes the streams. From here on {@code System.out} goes to stderr, under the name of the plugin that prints. */
    public static Streams claim() {
        Streams streams = new Streams();
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(streams.new RedirectedOutput(), true, UTF_8));
        return streams;
    }

    /** Returns whether a person is at both ends. The Unix launcher says so: from Java 22 to 24 a console proves nothing. */
    @SuppressWarnings("SystemConsoleNull")
    public static boolean isInteractive() {
        return System.getProperty("gearloop.terminal") == null
                ? System.console() != null
                : Boolean.getBoolean("gearloop.terminal");
    }

    /** Removes what a terminal would take for a command. */
    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll("");
    }

    public static String describe(Throwable failure) {
        boolean speaksForItself = failure instanceof HostException
                || failure instanceof UsageException
                || failure.getClass() == IOException.class;
        return speaksForItself ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    public InputStream in() {
        return in;
    }

    public PrintStream out() {
        return out;
    }

    public PrintStream err() {
        return err;
    }

    /** Sends problems and progress elsewhere than stderr, as a line editor needs. */
    public void sendNotesTo(Consumer<String> listener) {
        notes = listener;
    }

    public void problem(String line) {
        notes.accept("gearloop: " + printable(line));
    }

    /** Shows progress at most once a second, so that quick work stays silent. */
    public synchronized void progress(String message) {
        if (System.nanoTime() - lastProgress > TimeUnit.SECONDS.toNanos(1)) {
            lastProgress = System.nanoTime();
            notes.accept(printable(message));
        }
    }

    private final class RedirectedOutput extends OutputStream {
        private boolean inLine;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            String thread = Thread.currentThread().getName();
            if (!inLine && length > 0 && thread.startsWith(PLUGIN_THREAD)) {
                err.print("[" + thread.substring(PLUGIN_THREAD.length()) + "] ");
            }
            err.write(bytes, offset, length);
            inLine = length == 0 ? inLine : bytes[offset + length - 1] != '\n';
        }
    }
}
