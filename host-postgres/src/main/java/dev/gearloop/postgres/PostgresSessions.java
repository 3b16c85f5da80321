package dev.gearloop.postgres;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.Database;
import dev.gearloop.api.Provenance;
import dev.gearloop.host.spi.SharedSessions;
import dev.gearloop.support.Json;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The record of sessions, in the tables {@code sessions} and {@code session_contexts}. */
record PostgresSessions(Database database) implements SharedSessions {
    private static final int PAGE = 500;

    record Saved(String id, Provenance place) {}

    private record Context(String hash, String json) {}

    @Override
    public List<Provenance> places(String sessionId) throws IOException {
        return select("select session from gearloop.sessions where session_hash = ?", sessionId)
                .map(Saved::place)
                .toList();
    }

    @Override
    public void addPlace(String sessionId, Provenance place) throws IOException {
        String json = Json.MAPPER.writeValueAsString(new Saved(sessionId, place));
        database.run(connection -> Sql.update(
                connection,
                "insert into gearloop.sessions values (?, ?, ?, ?::json) on conflict do nothing",
                Hashes.of(sessionId),
                Hashes.of(json),
                Hashes.of(place.workspaceKey().orElse("")),
                json));
    }

    @Override
    public Optional<String> context(String sessionId, Optional<String> workspaceKey) throws IOException {
        return database.run(connection -> Sql.first(
                connection,
                "select context from gearloop.session_contexts where hash = ?",
                row -> row.getString(1),
                Hashes.of(sessionId, workspaceKey.orElse(""))));
    }

    @Override
    public void saveContext(String sessionId, Optional<String> workspaceKey, String json) throws IOException {
        database.run(connection -> Sql.update(
                connection,
                """
                insert into gearloop.session_contexts values (?, ?, ?::json)
                on conflict (hash) do update set context = excluded.context, changed_at = now()
                """,
                Hashes.of(sessionId, workspaceKey.orElse("")),
                Hashes.of(workspaceKey.orElse("")),
                json));
    }

    @Override
    public void changeContexts(UnaryOperator<String> change) throws IOException {
        Optional<String> next = Optional.of("");
        while (next.isPresent()) {
            String after = next.get();
            next = database.inTransaction(connection -> changePage(connection, after, change));
        }
    }

    @Override
    public void dropOldContexts() throws IOException {
        database.inTransaction(connection -> Sql.update(
                connection, "delete from gearloop.session_contexts where changed_at < now() - interval '30 days'"));
    }

    @Override
    public Set<String> idsIn(String workspaceKey) throws IOException {
        return select("select session from gearloop.sessions where workspace_hash = ?", workspaceKey)
                .map(Saved::id)
                .collect(toSet());
    }

    @Override
    public void erase(String workspaceKey) throws IOException {
        String hash = Hashes.of(workspaceKey);
        database.inTransaction(connection ->
                Sql.update(connection, "delete from gearloop.session_contexts where workspace_hash = ?", hash)
                        + Sql.update(connection, "delete from gearloop.sessions where workspace_hash = ?", hash));
    }

    /** Returns the last hash of the page, unless it was empty. */
    private static Optional<String> changePage(Connection connection, String after, UnaryOperator<String> change)
            throws SQLException, IOException {
        List<Context> page = Sql.list(
                connection,
                "select hash, context from gearloop.session_contexts where hash > ? order by hash limit ?",
                row -> new Context(row.getString(1), row.getString(2)),
                after,
                PAGE);
        for (Context seen : page) {
            // Only a row that needs the change is locked, and it is read again under that lock.
            if (!change.apply(seen.json()).equals(seen.json())) {
                for (String json : Sql.list(
                        connection,
                        "select context from gearloop.session_contexts where hash = ? for update",
                        row -> row.getString(1),
                        seen.hash())) {
                    Sql.update(
                            connection,
                            "update gearloop.session_contexts set context = ?::json where hash = ?",
                            change.apply(json),
                            seen.hash());
                }
            }
        }
        return page.stream().map(Context::hash).reduce((earlier, later) -> later);
    }

    private Stream<Saved> select(String sql, String key) throws IOException {
        return database
                .run(connection ->
                        Sql.list(connection, sql, row -> Sql.json(row, "session", Saved.class), Hashes.of(key)))
                .stream();
    }
}
