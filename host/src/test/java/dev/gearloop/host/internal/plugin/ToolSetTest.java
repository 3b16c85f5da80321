package dev.gearloop.host.internal.plugin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Tool;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.ToolDescriptor;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ToolSetTest extends HostFixture {
    private static final String OBJECT = "{\"type\":\"object\"}";

    private static Tool<?, ?> tool(String name, String schema) {
        return Tool.builder(name, schema, OBJECT)
                .description("A tool.")
                .handler((in, call) -> in)
                .build();
    }

    private Host hostWith(Tool<?, ?>... tools) {
        return start(builder().manual().plugin(plugin("shop", offering(tools))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dot.ted   | {"type":"object"}                                          | letters, digits
            has space | {"type":"object"}                                          | letters, digits
            good      | {"type":"object"}                                          | two tools
            list      | {"type":"array"}                                           | root
            broken    | {"type":                                                   | unusable
            far       | {"type":"object","properties":{"a":{"$ref":"other.json"}}} | same schema
            missing   | {"type":"object","properties":{"a":{"$ref":"#/$defs/a"}}}  | same schema
            """)
    void badToolCostsOnlyItself(String name, String schema, String reason) {
        Host host = hostWith(tool("good", OBJECT), tool(name, schema));

        assertThat(host.tools()).extracting(ToolDescriptor::name).containsExactly("good");
        assertThat(host.plugins().get(0).error().orElseThrow()).contains(name, reason);
    }

    @Test
    void localReferencesAreWrittenOut() {
        Host host = hostWith(tool("ship", """
                {"type":"object","$defs":{"place":{"type":"object","required":["city"]}},
                 "properties":{"to":{"$ref":"#/$defs/place","description":"Where"},"default":{"$ref":"#/properties/to"}}}"""));

        JsonNode schema = host.tools().get(0).inputSchema();

        assertThat(schema.toString()).doesNotContain("$ref", "$defs");
        assertThat(schema.at("/properties/default/description").asString()).isEqualTo("Where");
        assertThat(host.session("main").open().call("ship", "{\"to\":{}}").text())
                .contains("$.to", "city");
    }

    @Test
    void definitionThatContainsItselfIsShownOnceAndCheckedAtEveryDepth() {
        Host host = hostWith(tool("plant", """
                {"type":"object","properties":{"tree":{"$ref":"#/$defs/node"}},
                 "$defs":{"node":{"type":"object","required":["name"],"properties":{"child":{"$ref":"#/$defs/node"}}}}}"""));

        assertThat(host.tools().get(0).inputSchema().toString()).doesNotContain("$ref");
        assertThat(host.session("main")
                        .open()
                        .call("plant", "{\"tree\":{\"name\":1,\"child\":{}}}")
                        .text())
                .contains("$.tree.child", "name");
    }

    @Test
    void referencesThatMultiplyAreRefused() {
        String definitions = IntStream.range(0, 40)
                .mapToObj(level -> "\"d%d\":{\"allOf\":[{\"$ref\":\"#/$defs/d%d\"},{\"$ref\":\"#/$defs/d%2$d\"}]},"
                        .formatted(level, level + 1))
                .collect(joining());

        Host host = hostWith(tool(
                "huge", "{\"type\":\"object\",\"$ref\":\"#/$defs/d0\",\"$defs\":{" + definitions + "\"d40\":{}}}"));

        assertThat(host.plugins().get(0).error().orElseThrow()).contains("20,000");
    }

    @Test
    void pluginCanSayThatItsPanelsHaveChanged() {
        AtomicReference<PluginContext> kept = new AtomicReference<>();
        Host host = start(builder()
                .manual()
                .plugin(new Factory(
                        "tides",
                        context -> {
                            kept.set(context);
                            return offering();
                        },
                        Optional.empty())));
        long before = host.panelRevision("tides");

        kept.get().panelsChanged();

        assertThat(host.panelRevision("tides")).isNotEqualTo(before);
        assertThat(host.panelRevision("other")).isZero();
    }
}
