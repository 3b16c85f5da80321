package dev.gearloop.memory.markdown;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits a memory file into blocks. It accepts any text, and drops none. */
final class FileParser {
    private static final Pattern HEADER =
            Pattern.compile("<!-- gearloop-memory (\\d{1,9})\\b(?:.*?created=(\\w+))?.*-->\\s*");
    private static final Pattern TORN_START =
            Pattern.compile("- ?|- `[\\d-]*|- `\\d{4}-\\d\\d-\\d\\d`.*|<!-- gearloop.*", Pattern.DOTALL);

    private static final Pattern RULE = Pattern.compile("([-*])[-* ]*\\1 *");

    private final String name;
    private final Instant changedAt;
    private final List<Block> blocks = new ArrayList<>();
    private final List<String> damage = new ArrayList<>();
    private String created = "";
    private Optional<String> refusal = Optional.empty();
    private boolean torn;
    private boolean inFence;
    private boolean inComment;

    FileParser(String name, Instant changedAt) {
        this.name = name;
        this.changedAt = changedAt;
    }

    MemoryFile parse(String content) {
        String text = content.startsWith("\uFEFF") ? content.substring(1) : content;
        List<String> lines = text.lines().toList();
        boolean unfinished = !text.endsWith("\n") && !text.endsWith("\r");
        for (int start = 0; start < lines.size(); ) {
            Matcher header = HEADER.matcher(lines.get(start));
            if (header.matches()) {
                if (Integer.parseInt(header.group(1)) > MemoryFile.VERSION) {
                    return MemoryFile.refused("it was written by a newer Gearloop; upgrade this one");
                }
                created = requireNonNullElse(header.group(2), "");
                start++;
                continue;
            }
            boolean bullet = isBullet(lines.get(start));
            int end = bullet ? endOfBullet(lines, start) : endOfNote(lines, start);
            add(String.join("\n", lines.subList(start, end)), bullet, start + 1, unfinished && end == lines.size());
            start = end;
        }
        if (text.startsWith("\uFFFD\uFFFD")) {
            refusal = Optional.of("it is not UTF-8; save it as UTF-8");
        }
        giveIds();
        return new MemoryFile(created, List.copyOf(blocks), List.copyOf(damage), refusal, torn);
    }

    // A fence or a comment that a person left open must not hide the entries after it.
    private boolean isBullet(String line) {
        if (!Bullet.MARKER.matcher(line).lookingAt()) {
            return false;
        }
        return line.startsWith("- `2")
                || line.contains("<!-- id=")
                || !(inFence || inComment || RULE.matcher(line).matches());
    }

    // An entry that a person indented under another is still its own.
    private static int endOfBullet(List<String> lines, int start) {
        boolean commented = lines.get(start).contains("<!-- id=");
        int end = start + 1;
        for (;
                end < lines.size()
                        && (lines.get(end).isEmpty()
                                || " \t".indexOf(lines.get(end).charAt(0)) >= 0);
                end++) {
            boolean hasId = lines.get(end).contains("<!-- id=");
            if ((hasId || commented) && Bullet.MARKER.matcher(lines.get(end)).lookingAt()) {
                break;
            }
            commented |= hasId;
        }
        return end;
    }

    private int endOfNote(List<String> lines, int start) {
        int end = start;
        do {
            inFence ^= lines.get(end).startsWith("```") || lines.get(end).startsWith("~~~");
            inComment = (inComment || lines.get(end).startsWith("<!--"))
                    && !lines.get(end).contains("-->");
            end++;
        } while (end < lines.size()
                && !isBullet(lines.get(end))
                && !HEADER.matcher(lines.get(end)).matches()
                && (inFence || lines.get(end).isBlank() || !lines.get(end - 1).isBlank()));
        return end;
    }

    private void add(String raw, boolean bullet, int line, boolean unfinished) {
        boolean commented = raw.contains("<!-- id=") && raw.lastIndexOf("-->") > raw.lastIndexOf("<!-- id=");
        boolean cut = unfinished
                && !commented
                && !raw.contains(MemoryFile.CUT_OFF)
                && (TORN_START.matcher(raw).matches() || raw.contains("<!-- id=") || raw.endsWith("\0"));
        if (cut || raw.contains(MemoryFile.CUT_OFF)) {
            torn = cut;
            damage.add("line " + line + " is an entry that was cut off; delete it, or type it again");
            blocks.add(Block.note(raw + (cut ? MemoryFile.CUT_OFF : "") + "\n"));
            return;
        }
        if (refusal.isEmpty() && (raw.indexOf('\uFFFD') >= 0 || raw.indexOf('\0') >= 0)) {
            refusal = Optional.of("line " + line + " is not UTF-8 text; save the file as UTF-8");
        }
        try {
            Entry entry = bullet ? Bullet.read(raw, changedAt) : null;
            blocks.add(
                    entry == null || entry.text().isEmpty() ? Block.note(raw + "\n") : Block.entry(raw + "\n", entry));
        } catch (IllegalArgumentException e) {
            damage.add("line " + line + " is skipped, because " + e.getMessage() + "; fix or delete its comment");
            blocks.add(Block.note(raw + "\n"));
        }
    }

    // A bullet that a person copied shares its id with the original, so it gets its own.
    private void giveIds() {
        Set<String> written = blocks.stream()
                .map(Block::entry)
                .filter(Objects::nonNull)
                .map(Entry::id)
                .collect(Collectors.toSet());
        Set<String> seen = new HashSet<>(Set.of(""));
        blocks.replaceAll(block -> {
            Entry entry = block.entry();
            if (entry == null || seen.add(entry.id())) {
                return block;
            }
            String id = Ids.derived(name, entry.text(), entry.id());
            while (written.contains(id) || !seen.add(id)) {
                id = Ids.derived(id);
            }
            return Block.withoutId(block.raw(), entry.withIdAndText(id, entry.text()));
        });
    }
}
