package dev.gearloop.memory.retrieval;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The days that a query names. */
record NamedDate(LocalDate first, LocalDate last) {
    // People tell of a thing for some days after it happens.
    private static final int DAYS_OF_TELLING = 7;
    private static final String MONTH =
            "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b";
    private static final String DAY = "(\\d\\d?)(?:st|nd|rd|th)?\\b";
    private static final Pattern ISO = Pattern.compile("\\b(\\d{4})-(\\d\\d)(?:-(\\d\\d))?\\b");
    private static final Pattern SPELT = Pattern.compile("\\b(?:(in|during|since|of|last) |" + DAY + " (?:of )?)?"
            + MONTH + "(?:\\.? " + DAY + ")?(?:,? ?(\\d{4}))?");
    private static final Pattern YEAR = Pattern.compile("\\b(?:in|during|of) ((?:19|20)\\d\\d)\\b");
    private static final Map<String, Integer> DAYS_BACK =
            new TreeMap<>(Map.of("today", 0, "yesterday", 1, "this week", 7, "last week", 14, "last month", 62));

    static Optional<NamedDate> in(String query, LocalDate today) {
        String text = query.toLowerCase(Locale.ROOT);
        try {
            Matcher iso = ISO.matcher(text);
            if (iso.find()) {
                return Optional.of(
                        of(YearMonth.of(Integer.parseInt(iso.group(1)), Integer.parseInt(iso.group(2))), iso.group(3)));
            }
            for (Matcher spelt = SPELT.matcher(text); spelt.find(); ) {
                // A bare "may" or "march" is more often a verb.
                if (spelt.group().length() > spelt.end(3) - spelt.start(3)
                        && !spelt.group().matches("[a-z]+")) {
                    int month = "janfebmaraprmayjunjulaugsepoctnovdec".indexOf(spelt.group(3)) / 3 + 1;
                    int year = spelt.group(5) != null
                            ? Integer.parseInt(spelt.group(5))
                            : today.getYear() - (month > today.getMonthValue() ? 1 : 0);
                    return Optional.of(
                            of(YearMonth.of(year, month), spelt.group(2) != null ? spelt.group(2) : spelt.group(4)));
                }
            }
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
        Matcher year = YEAR.matcher(text);
        if (year.find()) {
            LocalDate first = Year.parse(year.group(1)).atDay(1);
            return Optional.of(new NamedDate(first, first.plusYears(1)));
        }
        return DAYS_BACK.entrySet().stream()
                .filter(phrase -> text.contains(phrase.getKey()))
                .findFirst()
                .map(phrase -> new NamedDate(today.minusDays(phrase.getValue()), today));
    }

    boolean covers(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last.plusDays(DAYS_OF_TELLING));
    }

    private static NamedDate of(YearMonth month, @Nullable String day) {
        return day == null
                ? new NamedDate(month.atDay(1), month.atEndOfMonth())
                : new NamedDate(month.atDay(Integer.parseInt(day)), month.atDay(Integer.parseInt(day)));
    }
}
