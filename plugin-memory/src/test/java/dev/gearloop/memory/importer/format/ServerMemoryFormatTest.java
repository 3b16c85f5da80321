package dev.gearloop.memory.importer.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ServerMemoryFormatTest extends MemoryFixture {

    @Test
    void serverMemoryGraphBecomesFacts() throws IOException {
        importFrom(write("memory.json", """
                {"type":"entity","name":"Billing","entityType":"service","observations":["Runs on port 80","Is written in Go"]}
                {"type":"relation","from":"Billing","to":"Ledger","relationType":"depends_on"}"""));
        assertThat(search(main, "billing"))
                .containsExactlyInAnyOrder(
                        "Billing (service): Runs on port 80",
                        "Billing (service): Is written in Go",
                        "Billing depends on Ledger");
    }
}
