package dev.gearloop.web;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Has a request done once. A page that got no answer sends it again under the same key, and is given the first outcome. */
final class Repeats {
    private static final int REMEMBERED = 200;

    private final Map<String, FutureTask<Object>> outcomes = new LinkedHashMap<>();

    Object once(String key, Callable<Object> work) throws IOException {
        FutureTask<Object> outcome = outcomeOf(key, work);
        // Does nothing if it has run, or is running.
        outcome.run();
        try {
            return outcome.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The server is stopping");
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        }
    }

    private synchronized FutureTask<Object> outcomeOf(String key, Callable<Object> work) {
        FutureTask<Object> outcome = outcomes.computeIfAbsent(key, unused -> new FutureTask<>(work));
        if (outcomes.size() > REMEMBERED) {
            outcomes.remove(outcomes.keySet().iterator().next());
        }
        return outcome;
    }
}
