package dev.gearloop.memory.search;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.workspace.Scope;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A caller's search. Without a query it lists the newest entries. */
public record SearchRequest(
        String query,
        int limit,
        int offset,
        @Nullable Layer layer,
        @Nullable Scope scope,
        @Nullable String since,
        @Nullable String until,
        boolean archived,
        boolean rerank) {
    private static final int MAX_QUERY = 10_000;
    private static final int MAX_LIMIT = 200;
    private static final int MAX_OFFSET = 10_000;

    public SearchRequest {
        if (query.length() > MAX_QUERY || limit < 1 || limit > MAX_LIMIT || offset < 0 || offset > MAX_OFFSET) {
            throw new ToolException(
                    "invalid_input",
                    "A query may have 10,000 characters, limit must be from 1 to 200, and offset from 0 to 10,000");
        }
    }

    boolean listsNewest() {
        return query.isBlank() || query.strip().equals("*");
    }

    /** Returns the span of time that was asked for, if any. */
    Optional<EntryFilter> period(ZoneId zone) {
        Optional<String> from = Optional.ofNullable(since).filter(text -> !text.isBlank());
        Optional<String> to = Optional.ofNullable(until).filter(text -> !text.isBlank());
        if (from.isEmpty() && to.isEmpty()) {
            return Optional.empty();
        }
        try {
            long first =
                    from.map(text -> Dates.instant(text, zone).toEpochMilli()).orElse(Long.MIN_VALUE);
            long last = to.map(text -> Dates.end(text, zone).toEpochMilli()).orElse(Long.MAX_VALUE);
            return Optional.of(new EntryFilter.Between(Instant.ofEpochMilli(first), Instant.ofEpochMilli(last)));
        } catch (DateTimeException | ArithmeticException e) {
            throw new ToolException("invalid_input", "Cannot read since or until: " + e.getMessage(), e);
        }
    }
}
