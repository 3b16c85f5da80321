package dev.gearloop.distribution.compatibility;

import dev.gearloop.host.Host;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** Prints the schemas of an installation's plugin tools. No command shows those of the tools that are for UIs only. */
final class SchemaDump {
    private SchemaDump() {}

    public static void main(String[] arguments) {
        Path installation = Path.of(arguments[0]);
        ArrayNode tools = JsonMapper.shared().createArrayNode();
        try (Host host = Host.builder()
                .home(Path.of(arguments[1]))
                .pluginsFolder(installation.resolve("plugins"))
                .pluginsFolder(installation.resolve("optional"))
                .manual()
                .build()) {
            host.allTools()
                    .forEach(tool -> tools.addObject()
                            .put("name", tool.name())
                            .set("inputSchema", tool.inputSchema())
                            .set("outputSchema", tool.outputSchema()));
        }
        System.out.println(tools);
    }
}
