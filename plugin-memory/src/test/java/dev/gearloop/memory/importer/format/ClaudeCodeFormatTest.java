package dev.gearloop.memory.importer.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ClaudeCodeFormatTest extends MemoryFixture {

    @Test
    void claudeCodeProjectGoesToTheWorkspaceOfItsFolder() throws IOException {
        String common = "\"sessionId\":\"s\",\"timestamp\":\"2026-08-01T10:00:00.000Z\",\"cwd\":\""
                + folder.resolve("shop") + "\"";
        write("projects/shop/s.jsonl", """
                {"type":"summary","summary":"Noise"}
                {"type":"user","uuid":"1",COMMON,"message":{"content":"<system-reminder>Noise</system-reminder>Use pnpm"}}
                {"type":"assistant","uuid":"2",COMMON,"message":{"content":[{"type":"thinking","thinking":"Noise"},{"type":"text","text":"Will do"}]}}
                {"type":"user","uuid":"3",COMMON,"message":{"content":[{"type":"tool_result","content":"Noise"}]}}
                {"type":"user","uuid":"4",COMMON,"isSidechain":true,"message":{"content":"Noise"}}
                {"type":"user","uuid":"5","mess""".replace("COMMON", common));
        write("projects/shop/memory/MEMORY.md", "- [Style](style.md) — Noise\n");
        write(
                "projects/shop/memory/style.md",
                "---\nname: style\ndescription: Keep diffs small\nmetadata:\n  type: feedback\n---\nOne change each.\n");
        assertThat(importFrom(folder.resolve("projects")).path("problems").toString())
                .contains("line 6");
        assertThat(search(main, "")).isEmpty();
        assertThat(search(in(folder.resolve("shop")), ""))
                .containsExactlyInAnyOrder("Use pnpm", "Will do", "style: Keep diffs small\n\nOne change each.");
    }
}
