package dev.gearloop.postgres;

import dev.gearloop.api.Cadence;
import dev.gearloop.api.Database;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** A cadence in a row. */
record PostgresCadence(Database database, String name, Duration interval, Clock clock) implements Cadence {
    // A claim from further ahead means that a clock was set back, and must not stop the work.
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    @Override
    public boolean claim() throws IOException {
        Instant now = clock.instant();
        Optional<Instant> last = lastClaimed();
        if (last.isPresent()
                && last.get().plus(interval).isAfter(now)
                && last.get().isBefore(now.plus(CLOCK_SKEW))) {
            return false;
        }
        return database.run(connection -> Sql.update(
                        connection, """
                        insert into gearloop.cadences values (?, ?)
                        on conflict (name) do update set claimed_at = excluded.claimed_at where cadences.claimed_at = ?
                        """, name, now.truncatedTo(ChronoUnit.MICROS), last.orElse(Instant.EPOCH)))
                == 1;
    }

    @Override
    public Optional<Instant> lastClaimed() throws IOException {
        return database.run(connection -> Sql.first(
                connection,
                "select claimed_at from gearloop.cadences where name = ?",
                row -> row.getObject(1, OffsetDateTime.class).toInstant(),
                name));
    }
}
