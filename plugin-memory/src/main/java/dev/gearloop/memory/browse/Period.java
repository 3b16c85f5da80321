package dev.gearloop.memory.browse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.memory.retrieval.EntryFilter;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;

/** The spans of time that a person can ask for. Each is whole days in their zone. */
public enum Period {
    @JsonProperty("today")
    TODAY("Today", 1),
    @JsonProperty("week")
    WEEK("Last 7 days", 7),
    @JsonProperty("month")
    MONTH("Last 30 days", 30),
    @JsonProperty("year")
    YEAR("Last 12 months", 365),
    @JsonProperty("older")
    OLDER("Over a year ago", 365);

    private final String label;
    private final int days;

    Period(String label, int days) {
        this.label = label;
        this.days = days;
    }

    public String label() {
        return label;
    }

    EntryFilter filter(Clock clock) {
        Instant start = LocalDate.now(clock)
                .minusDays(days - 1)
                .atStartOfDay(clock.getZone())
                .toInstant();
        return this == OLDER
                ? new EntryFilter.Between(Instant.ofEpochMilli(Long.MIN_VALUE), start.minusMillis(1))
                : EntryFilter.since(start);
    }
}
