package dev.gearloop.connect.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.Lines;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Locale;
import org.apache.commons.lang3.math.NumberUtils;

/** One request of curl's, and its answer. The JDK's HTTP server cannot listen on a Unix socket. */
final class Exchange implements Closeable {
    private static final int MAX_HEADER_BYTES = 8 * 1024;
    private static final int MAX_BODY_BYTES = 20 * 1024 * 1024;
    private static final String LENGTH = "content-length:";

    private final SocketChannel channel;
    private final OutputStream out;

    Exchange(SocketChannel channel) {
        this.channel = channel;
        out = Channels.newOutputStream(channel);
    }

    /** Reads the request's body, and begins the answer. */
    InputStream body() throws IOException {
        InputStream in = new BufferedInputStream(Channels.newInputStream(channel));
        int length = 0;
        for (String header = header(in); !header.isEmpty(); header = header(in)) {
            if (header.startsWith(LENGTH)) {
                length = NumberUtils.toInt(header.substring(LENGTH.length()).strip());
            }
        }
        byte[] body = in.readNBytes(Math.max(0, Math.min(length, MAX_BODY_BYTES)));
        if (body.length != length) {
            throw new IOException("The request is cut off, or too large");
        }
        out.write("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n".getBytes(UTF_8));
        return new ByteArrayInputStream(body);
    }

    /** Shows the caller that work goes on. */
    void heartbeat() throws IOException {
        out.write(chunk("    ").getBytes(UTF_8));
    }

    /** Ends the answer. A caller that does not see the last, empty chunk knows that the host died. */
    void finish(String text) throws IOException {
        out.write((chunk("\n" + text) + chunk("")).getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private static String chunk(String text) {
        return Integer.toHexString(text.getBytes(UTF_8).length) + "\r\n" + text + "\r\n";
    }

    private static String header(InputStream in) throws IOException {
        byte[] line = Lines.next(in, MAX_HEADER_BYTES);
        return line == null ? "" : new String(line, UTF_8).strip().toLowerCase(Locale.ROOT);
    }
}
