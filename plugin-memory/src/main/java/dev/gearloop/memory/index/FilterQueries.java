package dev.gearloop.memory.index;

import dev.gearloop.memory.retrieval.EntryFilter;
import java.time.Instant;
import java.util.List;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** Applies an {@link EntryFilter}: as a Lucene query, or directly to an entry that is not indexed yet. */
final class FilterQueries {
    private FilterQueries() {}

    /** Translates a filter. {@code hidden} selects what is superseded or forgotten at this moment. */
    static Query toQuery(EntryFilter filter, Query hidden) {
        if (filter instanceof EntryFilter.Has has) {
            return new TermQuery(Fields.tag(has.key(), has.value()));
        }
        if (filter instanceof EntryFilter.Flag flag) {
            return new TermQuery(Fields.tag(flag));
        }
        if (filter instanceof EntryFilter.Between between) {
            return LongField.newRangeQuery(
                    Fields.AT, between.since().toEpochMilli(), between.until().toEpochMilli());
        }
        if (filter instanceof EntryFilter.WrittenBefore before) {
            return LongPoint.newRangeQuery(Fields.WRITTEN_ON, 0, Fields.dayNumber(before.day()) - 1);
        }
        if (filter instanceof EntryFilter.All all) {
            return all.parts().isEmpty()
                    ? new MatchAllDocsQuery()
                    : combine(all.parts(), BooleanClause.Occur.FILTER, hidden);
        }
        if (filter instanceof EntryFilter.Any any) {
            return combine(any.parts(), BooleanClause.Occur.SHOULD, hidden);
        }
        if (filter instanceof EntryFilter.Except except) {
            return without(toQuery(except.wanted(), hidden), toQuery(except.unwanted(), hidden));
        }
        if (filter instanceof EntryFilter.Hidden) {
            return hidden;
        }
        throw new IllegalArgumentException("Unknown filter " + filter);
    }

    /** Tests an entry that is known not to be hidden. */
    static boolean matches(EntryFilter filter, PendingEntry pending) {
        if (filter instanceof EntryFilter.Has has) {
            return pending.tags().contains(Fields.tag(has.key(), has.value()));
        }
        if (filter instanceof EntryFilter.Flag flag) {
            return pending.tags().contains(Fields.tag(flag));
        }
        if (filter instanceof EntryFilter.Between between) {
            Instant at = pending.stored().entry().at();
            return !at.isBefore(between.since()) && !at.isAfter(between.until());
        }
        if (filter instanceof EntryFilter.All all) {
            return all.parts().stream().allMatch(part -> matches(part, pending));
        }
        if (filter instanceof EntryFilter.Any any) {
            return any.parts().stream().anyMatch(part -> matches(part, pending));
        }
        if (filter instanceof EntryFilter.Except except) {
            return matches(except.wanted(), pending) && !matches(except.unwanted(), pending);
        }
        // A pending entry is never an episode.
        if (filter instanceof EntryFilter.Hidden || filter instanceof EntryFilter.WrittenBefore) {
            return false;
        }
        throw new IllegalArgumentException("Unknown filter " + filter);
    }

    static Query without(Query wanted, Query unwanted) {
        return new BooleanQuery.Builder()
                .add(wanted, BooleanClause.Occur.MUST)
                .add(unwanted, BooleanClause.Occur.MUST_NOT)
                .build();
    }

    private static Query combine(List<EntryFilter> parts, BooleanClause.Occur occur, Query hidden) {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        parts.forEach(part -> query.add(toQuery(part, hidden), occur));
        return query.build();
    }
}
