package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.host.Approver;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ToolPipelineTest extends HostFixture {
    record Item(@JsonProperty("unit_price") double price) {}

    record Order(
            @JsonPropertyDescription("Who orders") String name,
            @Nullable List<Item> items,
            @JsonProperty(defaultValue = "3") int count) {}

    record Total(double sum) {}

    record Anything(Map<String, Object> value) {}

    private static Tool.Builder<Order, Total> order() {
        return Tool.builder("order", Order.class, Total.class)
                .description("Orders.")
                .handler((order, call) -> new Total(order.count()));
    }

    private HostSession session(Tool<?, ?> tool) {
        return start(builder().manual().plugin(plugin("shop", offering(tool))))
                .session("main")
                .open();
    }

    @Test
    void schemasDeriveFromRecords() {
        JsonNode schema = start(builder().manual().plugin(plugin("shop", offering(order().build()))))
                .tools()
                .get(0)
                .inputSchema();
        assertThat(schema.path("required").toString()).isEqualTo("[\"name\"]");
        assertThat(schema.at("/properties/name/description").asString()).isEqualTo("Who orders");
        assertThat(schema.at("/properties/items/items/properties/unit_price/type")
                        .asString())
                .isEqualTo("number");
    }

    @Test
    void defaultsAreFilledIn() {
        ToolResult.Success result =
                (ToolResult.Success) session(order().build()).call("order", "{\"name\":\"a\",\"count\":null}");
        assertThat(result.value().path("sum").asInt()).isEqualTo(3);
    }

    @Test
    void metadataIsTheValueUnlessTheToolGivesItsOwn() {
        ToolResult.Success result =
                (ToolResult.Success) session(order().build()).call("order", "{\"name\":\"a\"}");
        assertThat(result.meta()).isEqualTo(result.value());
    }

    @Test
    void numberThatJsonCannotHoldIsThePluginsFault() {
        Tool<?, ?> tool =
                order().handler((order, call) -> new Total(Double.NaN)).build();
        assertThat(session(tool).call("order", "{\"name\":\"a\"}").text())
                .contains("invalid_output", "Plugin shop", "$.sum");
    }

    @Test
    void outputThatContainsItselfIsThePluginsFault() {
        Map<String, Object> cycle = new HashMap<>();
        cycle.put("self", cycle);
        Tool<?, ?> cyclic = Tool.builder("order", Order.class, Anything.class)
                .description("Loops.")
                .handler((order, call) -> new Anything(cycle))
                .build();
        assertThat(session(cyclic).call("order", "{\"name\":\"a\"}").text()).contains("invalid_output");
    }

    @Test
    void modelsCallIsDeniedWithoutAnApprover() {
        assertThat(session(order().needsApproval().build())
                        .call("order", "{\"name\":\"a\"}")
                        .text())
                .contains("denied");
    }

    @Test
    void personNeedsNoApproval() {
        assertThat(session(order().needsApproval().build()).call("order", "{\"name\":\"a\"}", CallOptions.byUser()))
                .isInstanceOf(ToolResult.Success.class);
    }

    @Test
    void approverDecidesEachCall() {
        Approver approver =
                (session, which, arguments) -> arguments.path("name").asString().equals("yes");
        HostSession asked = start(builder()
                        .manual()
                        .plugin(plugin("shop", offering(order().needsApproval().build())))
                        .approver(approver))
                .session("main")
                .open();

        assertThat(asked.call("order", "{\"name\":\"yes\"}")).isInstanceOf(ToolResult.Success.class);
        assertThat(asked.call("order", "{\"name\":\"no\"}").text()).contains("denied");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name":"a","items":[{"unit_price":"x"}]} | $.items[0].unit_price: string found, number expected
            {"nmae":"a"}                              | did you mean 'name'
            {"name":                                  | not valid JSON
            {"name":"a","count":99999999999}          | $.count
            []                                        | object expected
            """)
    void badInputNamesThePathAndTheExpectation(String arguments, String expected) {
        assertThat(session(order().build()).call("order", arguments).text()).contains("invalid_input", expected);
    }

    @Test
    void schemaThatPointsElsewhereIsRefused() {
        Tool<?, ?> tool = Tool.builder(
                        "far",
                        "{\"type\":\"object\",\"properties\":{\"a\":{\"$ref\":\"other.json\"}}}",
                        "{\"type\":\"object\"}")
                .description("Far.")
                .handler((in, call) -> in)
                .build();
        assertThat(start(builder().manual().plugin(plugin("shop", offering(tool))))
                        .plugins()
                        .get(0)
                        .error()
                        .orElseThrow())
                .contains("$ref");
    }

    @Test
    void modelCannotReachAToolForUis() {
        assertThat(session(order().uiOnly().build())
                        .call("order", "{\"name\":\"a\"}")
                        .text())
                .contains("unknown_tool");
    }

    @Test
    void toolThatIgnoresInterruptionIsLeftBehindAndNamed() {
        Semaphore release = new Semaphore(0);
        HostSession session = session(order().timeLimit(Duration.ofMillis(100))
                .handler((order, call) -> {
                    release.acquireUninterruptibly();
                    return new Total(0);
                })
                .build());
        assertThat(session.call("order", "{\"name\":\"a\"}").text()).contains("timeout", "Plugin shop");
        release.release();
    }

    @Test
    void progressArrivesAndAnInterruptCancels() {
        CompletableFuture<Boolean> sawCancellation = new CompletableFuture<>();
        HostSession session = session(order().handler((order, call) -> {
                    try {
                        call.progress(1, 2, "half");
                        new CountDownLatch(1).await();
                        return new Total(0);
                    } finally {
                        sawCancellation.complete(call.isCancelled());
                    }
                })
                .build());
        Thread caller = Thread.currentThread();
        ToolResult result = session.call(
                "order",
                "{\"name\":\"a\"}",
                CallOptions.byModel().onProgress((done, total, message) -> caller.interrupt()));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(result.text()).contains("cancelled");
        assertThat(sawCancellation.join()).isTrue();
    }
}
