package dev.gearloop.memory.status;

import dev.gearloop.memory.embed.EntryEmbedder;
import dev.gearloop.memory.embed.QueryEmbedder;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.Optional;

/** Says whether search goes by meaning, and why not. */
public final class SearchStatus {
    private final EntryEmbedder entries;
    private final QueryEmbedder queries;
    private final PassLog passLog;

    public SearchStatus(EntryEmbedder entries, QueryEmbedder queries, PassLog passLog) {
        this.entries = entries;
        this.queries = queries;
        this.passLog = passLog;
    }

    void tryModel(Access access) throws IOException {
        queries.tryModel(access);
    }

    String summary(Access access) throws IOException {
        return problem().isPresent() ? "by words only, because the embedding model fails" : entries.progress(access);
    }

    /** A failed pass no longer matters once nothing waits for it, as after the plugin was turned off. */
    Optional<String> problem() throws IOException {
        PassLog.Run last = passLog.latest().get(EntryEmbedder.PASS);
        Optional<String> cause = last != null && last.failingSince() != null && entries.hasWork()
                ? Optional.of(last.detail())
                : queries.problem();
        return cause.map(text -> "Search goes by words only. " + text);
    }
}
