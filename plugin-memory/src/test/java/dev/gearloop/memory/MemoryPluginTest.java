package dev.gearloop.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class MemoryPluginTest extends MemoryFixture {

    @Test
    void secretsReachNoFile() throws Exception {
        stub.model().routes();
        String text =
                "Run export API_TOKEN=opensesame then psql postgres://app:letmein9@db/app <private>my diagnosis</private>\n-----BEGIN RSA PRIVATE KEY-----\nMIIEkeybody\n-----END RSA PRIVATE KEY-----";
        assertThat(main.call("memory_remember", Map.of("text", text)).text()).contains("4 secrets were redacted");
        main.endTurn(text, text);
        main.value("memory_working", Map.of("text", text));
        main.value(
                "memory_import",
                Map.of("path", write("notes.md", "Also: " + text).toString()));
        stub.tick();
        assertThat(everythingIn(stub.home()) + git(stub.home().resolve("memory"), "log", "-p"))
                .contains("psql")
                .doesNotContain("opensesam", "letmein", "diagnosi", "keybodi", "keybody");
    }

    @Test
    void toolListStaysCheap() {
        assertThat(stub.host().tools().stream()
                        .filter(tool -> tool.pluginId().equals("memory"))
                        .mapToInt(tool -> tool.name().length()
                                + tool.description().length()
                                + tool.inputSchema().toString().length())
                        .sum())
                .isBetween(1_000, 8_000);
    }
}
