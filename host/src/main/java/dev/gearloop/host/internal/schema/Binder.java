package dev.gearloop.host.internal.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ToolException;
import dev.gearloop.support.Texts;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.json.JsonMapper;

/** Turns valid JSON into a record. */
public final class Binder {
    private static final Map<Class<?>, String> SPELLINGS = Map.ofEntries(
            Map.entry(LocalDate.class, "YYYY-MM-DD"),
            Map.entry(LocalTime.class, "HH:MM or HH:MM:SS"),
            Map.entry(LocalDateTime.class, "YYYY-MM-DDTHH:MM:SS"),
            Map.entry(Instant.class, "YYYY-MM-DDTHH:MM:SSZ"),
            Map.entry(OffsetDateTime.class, "YYYY-MM-DDTHH:MM:SS+HH:MM"),
            Map.entry(ZonedDateTime.class, "YYYY-MM-DDTHH:MM:SS+HH:MM"),
            Map.entry(OffsetTime.class, "HH:MM:SS+HH:MM"),
            Map.entry(YearMonth.class, "YYYY-MM"),
            Map.entry(MonthDay.class, "--MM-DD"),
            Map.entry(Year.class, "YYYY"),
            Map.entry(Duration.class, "an ISO 8601 duration, like PT90M"),
            Map.entry(Period.class, "an ISO 8601 period, like P2W"),
            Map.entry(ZoneId.class, "a time zone, like Europe/Berlin"),
            Map.entry(UUID.class, "a UUID of 36 characters"));

    private Binder() {}

    /**
     * Binds a value, running the record's constructor.
     *
     * @throws IllegalArgumentException with the JSON path, if the value does not fit or the constructor refuses it
     */
    public static <T> T bind(JsonMapper mapper, JsonNode value, Class<T> type) {
        try {
            return mapper.treeToValue(value, type);
        } catch (InvalidDefinitionException faultOfTheType) {
            throw faultOfTheType;
        } catch (JacksonException e) {
            if (e.getCause() instanceof ToolException refusal) {
                throw refusal;
            }
            boolean refused = e.getCause() instanceof IllegalArgumentException;
            if (e instanceof ValueInstantiationException && !refused) {
                throw e;
            }
            String path = e.getPath().stream()
                    .map(step ->
                            step.getPropertyName() != null ? "." + step.getPropertyName() : "[" + step.getIndex() + "]")
                    .collect(joining("", "$", ": "));
            throw new IllegalArgumentException(
                    path + (refused ? requireNonNull(e.getCause()).getMessage() : explain(e)), e);
        }
    }

    // Jackson's own message for these quotes the parser's internals.
    private static String explain(JacksonException e) {
        if (e instanceof InvalidFormatException wrong
                && wrong.getTargetType() != null
                && SPELLINGS.containsKey(wrong.getTargetType())) {
            return "'" + Texts.shorten(String.valueOf(wrong.getValue()), 80) + "' is not understood; use "
                    + SPELLINGS.get(wrong.getTargetType());
        }
        return e.getOriginalMessage();
    }
}
