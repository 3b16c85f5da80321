package dev.gearloop.memory.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Origin;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An entry as a Markdown bullet. Its attributes stand in a comment, which a rendered page does not show. */
final class Bullet {
    static final Pattern MARKER = Pattern.compile("[ \\t]*(?:[-*+]|\\d{1,3}[.)])\\h+(?=\\S)");
    private static final Pattern STAMP = Pattern.compile("`(\\d{4}-\\d\\d-\\d\\d)` ?");
    private static final Pattern REFERENCE = Pattern.compile("&#(\\d{1,5});");
    // What an editor, a renderer or this parser would not give back as it is.
    private static final Pattern FRAGILE =
            Pattern.compile("\\A\\s|\\s\\z|<(?=!--)|&(?=#\\d)|[\\p{Cc}\\p{Cs}\\uFFFD\\uFEFF&&[^\\n\\t]]");
    private static final String OPEN = "<!-- id=";
    private static final String CLOSE = "-->";
    private static final String HIDDEN_TEXT = "hidden";

    private Bullet() {}

    static String write(Entry entry) {
        Map<String, String> attributes = new TreeMap<>(entry.attributes());
        String body = escape(entry.text());
        if (entry.has(Entry.FORGOTTEN)) {
            attributes.put(HIDDEN_TEXT, Base64.getUrlEncoder().withoutPadding().encodeToString(body.getBytes(UTF_8)));
            body = "*(forgotten)*";
        } else {
            body = entry.get(Entry.SPEAKER).map(Bullet::speakerLabel).orElse("") + body;
        }
        // Machines in different zones must write the same file.
        StringBuilder bullet =
                new StringBuilder("- `").append(entry.day(ZoneOffset.UTC)).append("` ");
        bullet.append(body.contains("\n") ? body.replaceAll("\n(?!\n)", "\n  ") + "\n  " : body + " ");
        bullet.append(OPEN).append(entry.id()).append(" at=").append(entry.at());
        attributes.forEach((name, value) -> bullet.append(' ')
                .append(name)
                .append('=')
                .append(URLEncoder.encode(value, UTF_8).replace("%3A", ":").replace("%2C", ",")));
        return bullet.append(" -->\n").toString();
    }

    /**
     * Reads a bullet with its continuation lines. One that a person typed gets an empty id.
     *
     * @throws IllegalArgumentException if its comment is damaged
     */
    static Entry read(String raw, Instant typedAt) {
        Matcher marker = MARKER.matcher(raw);
        // Not strip(), which would also take spaces that FRAGILE does not protect.
        String body = (marker.lookingAt() ? raw.substring(marker.end()) : raw).trim();
        if (body.contains("\n")) {
            body = body.replaceAll("(?md)^( {1,2}|\\t)", "");
        }

        Matcher stamp = STAMP.matcher(body);
        boolean stamped = stamp.lookingAt();
        String day = stamped ? stamp.group(1) : "";
        body = stamped ? body.substring(stamp.end()) : body;
        int open = body.lastIndexOf(OPEN);
        try {
            if (open < 0) {
                return Entry.of(
                        "",
                        stamped ? LocalDate.parse(day).atStartOfDay().toInstant(ZoneOffset.UTC) : typedAt,
                        unescape(body),
                        Origin.HAND);
            }
            int close = body.indexOf(CLOSE, open);
            if (close < 0) {
                throw new IllegalArgumentException("its comment does not end");
            }
            Map<String, String> attributes = attributes(body.substring(open + "<!--".length(), close));
            String id = requireNonNullElse(attributes.remove("id"), "");
            String time = attributes.remove("at");
            String hidden = attributes.remove(HIDDEN_TEXT);
            String text = body.substring(0, open).trim() + body.substring(close + CLOSE.length());
            String label = attributes.containsKey(Entry.SPEAKER) ? speakerLabel(attributes.get(Entry.SPEAKER)) : "";
            text = hidden != null
                    ? new String(Base64.getUrlDecoder().decode(hidden), UTF_8)
                    : text.substring(text.startsWith(label) ? label.length() : 0);
            return new Entry(
                    Entry.ID.matcher(id).matches() ? id : "",
                    time == null ? typedAt : Dates.instant(time, ZoneOffset.UTC),
                    unescape(text),
                    attributes);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static Map<String, String> attributes(String comment) {
        Map<String, String> attributes = new HashMap<>();
        for (StringTokenizer pairs = new StringTokenizer(comment); pairs.hasMoreTokens(); ) {
            String pair = pairs.nextToken();
            int equals = pair.indexOf('=');
            if (equals > 0 && equals < pair.length() - 1) {
                String name = pair.substring(0, equals);
                attributes.put(
                        name,
                        name.equals("at")
                                ? pair.substring(equals + 1)
                                : URLDecoder.decode(pair.substring(equals + 1), UTF_8));
            }
        }
        return attributes;
    }

    private static String speakerLabel(String speaker) {
        return "**" + escape(speaker).replace('\n', ' ') + ":** ";
    }

    private static String escape(String text) {
        return FRAGILE.matcher(text)
                .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
    }

    private static String unescape(String text) {
        return text.contains("&#")
                ? REFERENCE
                        .matcher(text)
                        .replaceAll(
                                found -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1)))))
                : text;
    }
}
