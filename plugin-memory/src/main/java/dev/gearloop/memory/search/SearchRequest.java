package dev.gearloop.memory.search;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;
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
        boolean archived) {
    private static final int MAX_QUERY = 10_000;
    private static final int MAX_LIMIT = 200;
    private static final int MAX_OFFSET = 10_000;

    /** An entry, and the part of its text to show. */
    public record Found(StoredEntry stored, String text) {}

    /** What was found, and what is wrong with the files that were searched. */
    public record Results(List<Found> found, List<String> problems) {}

    public SearchRequest {
        if (query.length() > MAX_QUERY || limit < 1 || limit > MAX_LIMIT || offset < 0 || offset > MAX_OFFSET) {
            throw new ToolException(
                    "invalid_input",
                    "A query may have 10,000 characters, limit must be from 1 to 200, and offset from 0 to 10,000");
        }
    }

    public Results in(Memory memory, Access access) throws IOException {
        Query filter = filter(memory, access);
        return memory.index().read(view -> {
            Stream<Found> found = query.isBlank() || query.strip().equals("*")
                    ? view.highest(view.current(filter), Fields.AT, offset + limit).stream()
                            .map(stored ->
                                    new Found(stored, Snippet.of(stored.entry().text(), Set.of(), view.words())))
                    : new KeywordSearch(view, query)
                                    .best(
                                            view.current(filter),
                                            offset + limit,
                                            memory.context().clock())
                                    .stream()
                                    .map(hit -> new Found(
                                            hit.stored(),
                                            Snippet.of(hit.stored().entry().text(), hit.terms(), view.words())));
            return new Results(found.skip(offset).toList(), view.problems(access::reaches));
        });
    }

    private Query filter(Memory memory, Access access) throws IOException {
        List<Query> parts = new ArrayList<>(List.of(access.filter(scope)));
        if (layer != null) {
            parts.add(Fields.Tag.LAYER.is(layer.name()));
        }
        Optional<String> from = Optional.ofNullable(since).filter(text -> !text.isBlank());
        Optional<String> to = Optional.ofNullable(until).filter(text -> !text.isBlank());
        boolean dated = from.isPresent() || to.isPresent();
        if (dated) {
            ZoneId zone = memory.context().clock().getZone();
            try {
                parts.add(Fields.between(
                        from.map(text -> Dates.instant(text, zone)).orElse(Instant.ofEpochMilli(Long.MIN_VALUE)),
                        to.map(text -> Dates.end(text, zone)).orElse(Instant.ofEpochMilli(Long.MAX_VALUE))));
            } catch (DateTimeException | ArithmeticException e) {
                throw new ToolException("invalid_input", "Cannot read since or until: " + e.getMessage(), e);
            }
        }
        Query filter = Fields.all(parts.toArray(Query[]::new));
        return archived || dated ? filter : Fields.without(filter, new Archive(memory).archived());
    }
}
