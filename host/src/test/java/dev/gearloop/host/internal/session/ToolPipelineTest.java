package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Attachment;
import dev.gearloop.api.Tool;
import dev.gearloop.host.Approver;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.Jars;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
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

    @Test
    void callThatAwaitsApprovalDuringAReloadRunsOnTheNewPlugin() throws IOException {
        Function<String, String> source = answer -> Jars.source("sample", "run", '"' + answer + '"', "")
                .replace(".description(", ".needsApproval().description(");
        Jars.of(source.apply("old")).to(jar("sample.jar"));
        Jars next = Jars.of(source.apply("new"));
        AtomicReference<Host> host = new AtomicReference<>();
        AtomicInteger questions = new AtomicInteger();
        host.set(start(builder().manual().approver((session, tool, arguments) -> {
            assertThatCode(() -> next.to(jar("sample.jar"))).doesNotThrowAnyException();
            host.get().reload();
            return questions.incrementAndGet() > 0;
        })));

        assertThat(call(host.get(), "run")).isEqualTo("new");
        assertThat(questions).hasValue(1);
    }

    @Test
    void attachmentsReachTheCallerAndAreNamedInTheText() {
        List<Attachment> received = new ArrayList<>();
        HostSession session = session(order().handler((order, call) -> {
                    call.attach(Attachment.of("chart.png", "image/png", new byte[] {1, 2, 3}));
                    return new Total(0);
                })
                .build());

        ToolResult result =
                session.call("order", "{\"name\":\"a\"}", CallOptions.byModel().onAttachment(received::add));

        assertThat(result.text()).endsWith("[Attached: chart.png (image/png, 3 bytes)]");
        assertThat(received).singleElement().extracting(Attachment::content).isEqualTo(new byte[] {1, 2, 3});
    }

    @Test
    void attachmentOverTheLimitFailsTheCall() {
        HostSession session = session(order().handler((order, call) -> {
                    call.attach(Attachment.of("film.mp4", "video/mp4", new byte[9 * 1024 * 1024]));
                    return new Total(0);
                })
                .build());

        assertThat(session.call("order", "{\"name\":\"a\"}").text()).contains("too_large", "8 MB");
    }
}
