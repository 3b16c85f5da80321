package dev.gearloop.host.internal.session;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.host.spi.SharedSessions;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Keeps a session's {@link ContextRecord} in step with the other replicas. While the database is down, the session goes on
 * with what this replica knows, so context may be given twice.
 */
record SharedContext(SharedSessions sessions, System.Logger log) {
    /** Runs work that may change the record, between reading it from the database and writing it back. */
    <T> T around(OpenSession session, Supplier<T> work) {
        ContextRecord record = session.contextRecord();
        Optional<String> workspace = session.described().workspaceKey();
        try {
            Optional<String> shared = sessions.context(session.id(), workspace);
            record.setShared(shared.isPresent());
            if (shared.isPresent()) {
                record.replaceWith(shared.get());
            }
        } catch (IOException e) {
            warn(session, e);
        }
        String before = record.toJson();
        T result = work.get();
        String after = record.toJson();
        try {
            if (!after.equals(before)) {
                sessions.saveContext(session.id(), workspace, after);
                record.setShared(true);
            }
        } catch (IOException e) {
            warn(session, e);
        }
        return result;
    }

    void blank(String pluginId, Predicate<DeliveredItem> items) throws IOException {
        try {
            sessions.changeContexts(json -> {
                ContextRecord record = new ContextRecord(/* file= */ null, problem -> {});
                try {
                    record.replaceWith(json);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return record.blank(pluginId, items) ? record.toJson() : json;
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private void warn(OpenSession session, IOException cause) {
        log.log(
                System.Logger.Level.WARNING,
                "The session " + session.id() + " may be given context twice: " + Failures.explain(cause));
    }
}
