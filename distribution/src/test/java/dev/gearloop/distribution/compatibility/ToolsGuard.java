package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.distribution.McpClient;
import dev.gearloop.distribution.ProgramFixture;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every released tool is still offered where it was, takes what it took, and returns what it returned. */
class ToolsGuard extends ProgramFixture {
    private interface Listing {
        JsonNode of(Path installation) throws Exception;
    }

    @Test
    void pluginToolsAreKept() throws Exception {
        assertNoBreak(installation -> {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            String classPath = installation.resolve("lib") + "/*" + File.pathSeparator
                    + Path.of("target/test-classes").toAbsolutePath();
            return Gearloop.JSON.readTree(Gearloop.tool(
                    folder,
                    java,
                    "-cp",
                    classPath,
                    SchemaDump.class.getName(),
                    installation.toString(),
                    gearloop.home().toString()));
        });
    }

    @Test
    void toolsOfTheChatAreKept() throws Exception {
        assertNoBreak(installation ->
                gearloop.installedIn(installation).run("tools", "--json").json().path("tools"));
    }

    @Test
    void toolsOverMcpAreKept() throws Exception {
        assertNoBreak(installation -> {
            try (McpClient client = new McpClient(gearloop.installedIn(installation))) {
                client.send("tools/list", Map.of());
                return client.next().at("/result/tools");
            }
        });
    }

    private static void assertNoBreak(Listing listing) throws Exception {
        JsonNode released = listing.of(Release.INSTALLATION);
        ObjectNode today = Gearloop.JSON.createObjectNode();
        listing.of(Gearloop.INSTALLATION)
                .forEach(tool -> today.set(tool.path("name").asString(), tool));

        List<String> breaks = new ArrayList<>();
        for (JsonNode tool : released) {
            String name = tool.required("name").asString();
            breaks.addAll(SchemaChanges.ofInput(
                    name + " input",
                    tool.required("inputSchema"),
                    today.path(name).path("inputSchema")));
            breaks.addAll(SchemaChanges.ofOutput(
                    name + " output",
                    tool.required("outputSchema"),
                    today.path(name).path("outputSchema")));
        }
        assertThat(released).isNotEmpty();
        assertThat(breaks).isEmpty();
    }
}
