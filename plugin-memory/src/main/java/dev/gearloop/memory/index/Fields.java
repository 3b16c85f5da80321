package dev.gearloop.memory.index;

import dev.gearloop.support.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** The index's fields, and the queries that select by them. */
public final class Fields {
    /** The entry's own terms. */
    public static final String TEXT = "text";
    /** The same, and for a short episode also those of its neighbours. */
    public static final String NEAR = "near";

    public static final String AT = "at";
    /** Higher for what a new session is more likely to need. */
    public static final String USE = "use";

    static final String TAG = "tag";
    static final String KEY = "key";
    static final String ID_HASH = "idHash";
    static final String WRITTEN_ON = "writtenOn";
    static final String PAYLOAD = "payload";

    /** What a document can be looked up by. */
    public enum Tag {
        ID,
        FILE,
        PLACE,
        LAYER,
        FINGERPRINT,
        SESSION,
        SUPERSEDES,
        FROM,
        MARK;

        public Query is(String value) {
            return new TermQuery(term(value));
        }

        Term term(String value) {
            return new Term(TAG, name() + ":" + Texts.shorten(value, 1_000));
        }
    }

    /** What is true of some entries. */
    public enum Mark {
        CURATED,
        PINNED,
        LOCAL,
        FORGOTTEN,
        /** It supersedes others, or is itself out of sight. */
        HIDING,
        /** The user said it in a captured turn. */
        ACTIVITY;

        public Query query() {
            return Tag.MARK.is(name());
        }
    }

    private Fields() {}

    public static Query all(Query... parts) {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        Stream.of(parts).forEach(part -> query.add(part, BooleanClause.Occur.FILTER));
        return query.build();
    }

    public static Query any(Stream<Query> parts) {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        parts.forEach(part -> query.add(part, BooleanClause.Occur.SHOULD));
        return query.build();
    }

    public static Query without(Query wanted, Query unwanted) {
        return new BooleanQuery.Builder()
                .add(wanted, BooleanClause.Occur.MUST)
                .add(unwanted, BooleanClause.Occur.MUST_NOT)
                .build();
    }

    public static Query between(Instant since, Instant until) {
        return LongField.newRangeQuery(AT, since.toEpochMilli(), until.toEpochMilli());
    }

    public static Query writtenBefore(LocalDate day) {
        return LongPoint.newRangeQuery(
                WRITTEN_ON, 0, day.getYear() * 10_000L + day.getMonthValue() * 100L + day.getDayOfMonth() - 1);
    }

    /** Returns 64 bits of FNV-1a. */
    static long hash(long seed, String text) {
        long hash = seed ^ 0xcbf29ce484222325L;
        for (int index = 0; index < text.length(); index++) {
            hash = (hash ^ text.charAt(index)) * 0x100000001b3L;
        }
        return hash;
    }
}
