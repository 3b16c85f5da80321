package dev.gearloop.memory.search;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** A kind of value that a text states. A change puts a value of the same kind in its place: "20 minutes", "45 min". */
enum Quantity {
    NUMBER(Quantity.ANY_NUMBER),
    DURATION(Quantity.ANY_NUMBER
            + "[ -]?([a-z]{1,12} )?(ms|s|h|(sec|second|min|minute|hr|hour|day|week|month|year)s?)\\b"
            + "|\\b(hour|dai|night|week|fortnight|month)ly\\b"),
    TIME_OF_DAY("\\d:\\d\\d|\\d ?[ap]m\\b|\\b(noon|midnight)\\b"),
    WEEKDAY("\\b(mon|tues|wednes|thurs|fri|satur|sun)day"),
    SIZE("\\d ?[kmgt]i?b?\\b"),
    SHARE("\\d ?(%|percent)"),
    MONEY("\\p{Sc} ?\\d|\\d ?(\\p{Sc}|(pound|euro|dollar)s?\\b)"),
    VERSION("\\d\\.\\d|\\bv\\d");

    private static final String ANY_NUMBER =
            "\\b(\\d++|(two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|sixty|ninety|hundred)\\b)";

    private final Pattern pattern;

    Quantity(String pattern) {
        this.pattern = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }

    static Set<Quantity> in(String text) {
        Set<Quantity> found = EnumSet.allOf(Quantity.class);
        found.removeIf(kind -> !kind.pattern.matcher(text).find());
        return found;
    }
}
