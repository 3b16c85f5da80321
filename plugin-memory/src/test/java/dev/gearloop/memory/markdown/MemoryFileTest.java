package dev.gearloop.memory.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.entry.Entry;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MemoryFileTest extends RandomFiles {
    private static MemoryFile parse(String text) {
        return parse(text.getBytes(UTF_8));
    }

    @Test
    void anyEntriesComeBackExactly() {
        for (int round = 0; round < ROUNDS; round++) {
            MemoryFile file = file();
            MemoryFile read = parse(file.render());
            assertThat(read.entries()).isEqualTo(file.entries());
            assertThat(read.refusal()).isEmpty();
        }
    }

    @Test
    void cutFileKeepsEveryWholeEntryAndTakesNewOnes() {
        for (int round = 0; round < ROUNDS; round++) {
            MemoryFile file = file();
            byte[] whole = file.render();
            Entry torn = entry();
            byte[] tail = Block.of(torn).raw().getBytes(UTF_8);
            byte[] cut = Arrays.copyOf(file.plus(torn).render(), whole.length + random.nextInt(tail.length));
            MemoryFile read = parse(cut);
            assertThat(read.refusal()).isEmpty();
            Entry next = entry();
            assertThat(parse(read.plus(next).render()).entries())
                    .containsAll(file.entries())
                    .contains(next);
        }
    }

    @Test
    void anyBytesParseAndARewriteChangesNoEntry() {
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder content = new StringBuilder(new String(file().render(), UTF_8));
            random.ints(3, 0, content.length()).forEach(at -> content.insert(at, text()));
            MemoryFile read = parse(content.toString().getBytes(UTF_8));
            if (read.refusal().isEmpty()) {
                assertThat(parse(read.render()).entries())
                        .as(content.toString())
                        .isEqualTo(read.entries());
            }
        }
    }

    @Test
    void indentedEntryStaysItsOwn() {
        String text = Block.of(Entries.entry("a", "Drinks")).raw() + "  "
                + Block.of(Entries.entry("b", "Tea at four")).raw();
        assertThat(parse(text).entries())
                .extracting(Entry::id, Entry::text)
                .containsExactly(tuple("a", "Drinks"), tuple("b", "Tea at four"));
    }

    @Test
    void rulesCommentsAndCodeHoldNoEntries() {
        assertThat(parse("* * *\n\n<!--\n- Switched off\n-->\n\n```\n- code\n```\n")
                        .entries())
                .isEmpty();
    }

    @Test
    void copiedEntryGetsAnIdOfItsOwn() {
        assertThat(parse(Block.of(Entries.entry("a", "Tea")).raw().repeat(2)).entries())
                .extracting(Entry::id)
                .hasSize(2)
                .startsWith("a")
                .doesNotHaveDuplicates();
    }

    @Test
    void entryWithADamagedCommentIsReportedAndItsLineKept() {
        MemoryFile file = parse("- Tea <!-- id=a at=never -->\n");

        assertThat(file.damage()).singleElement().asString().contains("line 1");
        assertThat(new String(file.render(), UTF_8)).contains("- Tea <!-- id=a at=never -->");
    }
}
