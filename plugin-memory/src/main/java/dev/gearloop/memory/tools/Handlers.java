package dev.gearloop.memory.tools;

import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;

/** Wraps handlers so that a file that cannot be used is an error with its cause, and a write is soon committed. */
public record Handlers(Runnable written) {
    <I, O> Tool.Handler<I, O> reading(Tool.Handler<I, O> handler) {
        return (input, call) -> {
            try {
                return handler.handle(input, call);
            } catch (IOException | UncheckedIOException | InvalidPathException e) {
                throw new ToolException("store_error", Failures.explain(e), e);
            }
        };
    }

    <I, O> Tool.Handler<I, O> writing(Tool.Handler<I, O> handler) {
        return reading((input, call) -> {
            O output = handler.handle(input, call);
            written.run();
            return output;
        });
    }
}
