package dev.gearloop.memory.tools;

import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.time.ZoneId;

/** What every tool's handler shares: it learns the caller's access, and a file that cannot be used is a clear error. */
public final class Handlers {
    interface Handler<I, O> {
        O handle(I input, Caller caller) throws IOException;
    }

    private final Workspaces workspaces;
    private final Runnable onWrite;
    private final ZoneId zone;

    public Handlers(Workspaces workspaces, Runnable onWrite, ZoneId zone) {
        this.zone = zone;
        this.workspaces = workspaces;
        this.onWrite = onWrite;
    }

    <I, O> Tool.Handler<I, O> reading(Handler<I, O> handler) {
        return (input, call) -> {
            try {
                return handler.handle(input, caller(call));
            } catch (IOException | UncheckedIOException | InvalidPathException e) {
                throw new ToolException("store_error", Failures.explain(e), e);
            }
        };
    }

    /** As {@link #reading}, and what the handler wrote is soon committed. */
    <I, O> Tool.Handler<I, O> writing(Handler<I, O> handler) {
        return reading((input, caller) -> {
            O output = handler.handle(input, caller);
            written();
            return output;
        });
    }

    /** Reports a write by a tool that does not always write. */
    void written() {
        onWrite.run();
    }

    Caller caller(ToolCall call) throws IOException {
        return new Caller(call, workspaces.of(call.session()));
    }

    /** Returns the user's zone, in which every time is shown. */
    ZoneId zone() {
        return zone;
    }
}
