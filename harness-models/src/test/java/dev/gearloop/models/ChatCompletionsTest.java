package dev.gearloop.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Delivery;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The server refuses what any of OpenAI, Gemini's compatible endpoint and Mistral's templates would. */
class ChatCompletionsTest extends ProviderContract {
    private static final String EXTRA = "'extra_content': {'google': {'thought_signature': '" + SIGNATURE + "'}}";

    private Function<JsonNode, Optional<String>> furtherRule = request -> Optional.empty();

    @Override
    String provider() {
        return "openai-chat";
    }

    @Override
    String keyVariable() {
        return "OPENAI_API_KEY";
    }

    @Override
    Optional<String> fault(String path, Headers headers, JsonNode request) {
        if (!path.equals("/v1/chat/completions") || !("Bearer " + KEY).equals(headers.getFirst("Authorization"))) {
            return Optional.of("wrong path or key");
        }
        if (request.path("tools")
                .valueStream()
                .anyMatch(tool -> !tool.at("/function/parameters/properties").isObject())) {
            return Optional.of("a tool's parameters are no object schema");
        }
        Set<String> open = new HashSet<>();
        String lastRole = "";
        for (JsonNode message : request.path("messages")) {
            String role = message.path("role").asString();
            if (role.equals(lastRole) && !role.equals("tool")) {
                return Optional.of("two messages in a row have the role " + role);
            }
            if (role.equals("tool") ? !open.remove(message.path("tool_call_id").asString()) : !open.isEmpty()) {
                return Optional.of("calls and results do not pair up");
            }
            for (JsonNode call : message.path("tool_calls")) {
                if (!open.add(call.path("id").asString())
                        || !call.at("/function/arguments").asString().endsWith("}")) {
                    return Optional.of("ids must differ, and arguments must be JSON");
                }
            }
            lastRole = role;
        }
        return open.isEmpty() ? furtherRule.apply(request) : Optional.of("a call has no result");
    }

    @Override
    HttpHandler reply(String text, End end) {
        String usage =
                "{'choices': [], 'usage': {'prompt_tokens': 30, 'completion_tokens': 5, 'prompt_tokens_details': {'cached_tokens': 10}}}";
        String last = switch (end) {
            case WHOLE -> finish("stop");
            case LIMIT -> finish("length");
            case FILTERED -> finish("content_filter");
            case UNSAID -> delta("{}");
            case RATE_LIMIT -> "{'error': {'code': 429, 'message': 'Slow down'}}";
        };
        return events(List.of(delta("{'content': '" + text + "'}"), last, usage));
    }

    /** As Gemini does, it gives both calls one index. */
    @Override
    HttpHandler paintsTwice() {
        return streams(
                "{'tool_calls': [{'index': 0, 'id': 'a', 'function': {'name': 'paint', 'arguments': '{}'}, " + EXTRA
                        + "}]}",
                "{'tool_calls': [{'index': 0, 'id': 'b', 'function': {'name': 'paint', 'arguments': '{}'}}]}");
    }

    @Override
    HttpHandler contextFull() {
        return status(
                400,
                json("{'error': {'message': 'Too much', 'code': 'context_length_exceeded'}}")
                        .toString());
    }

    private static String delta(String delta) {
        return "{'choices': [{'index': 0, 'delta': " + delta + "}]}";
    }

    private static String finish(String reason) {
        return "{'choices': [{'index': 0, 'delta': {}, 'finish_reason': '" + reason + "'}]}";
    }

    private static HttpHandler streams(String... deltas) {
        return events(Stream.concat(Stream.of(deltas).map(ChatCompletionsTest::delta), Stream.of(finish("stop")))
                .toList());
    }

    private static String call(String fields, String function) {
        return "{'tool_calls': [{" + fields + "'function': {" + function + "}}]}";
    }

    private List<JsonNode> sentReplies() {
        return lastRequest()
                .path("messages")
                .valueStream()
                .filter(message -> message.path("role").asString().equals("assistant"))
                .toList();
    }

    static Stream<List<String>> twoCalls() {
        String whole = "'name': 'paint', 'arguments': '{}'";
        return Stream.of(
                List.of(call("'id': '', ", whole), call("'id': '', ", whole)),
                List.of(call("'index': 0, 'id': 'a', ", whole), call("'index': 0, 'id': 'a', ", whole)),
                List.of(
                        call("'index': 0, 'id': 'a', ", "'name': 'paint', 'arguments': '{'"),
                        call("'index': 1, 'id': 'b', ", "'name': 'paint', 'arguments': '{'"),
                        call("'index': 0, 'id': 'a', ", "'name': 'paint', 'arguments': '}'"),
                        call("'index': 1, ", "'arguments': '}'")));
    }

    @ParameterizedTest
    @MethodSource("twoCalls")
    void callsAreToldApartHoweverTheyAreNumbered(List<String> deltas) throws IOException {
        script.addAll(List.of(streams(deltas.toArray(String[]::new)), reply("Done")));

        assertThat(say("Paint").text()).isEqualTo("Done");
        assertThat(sentReplies().get(0).findValuesAsString("name")).containsExactly("paint", "paint");
        assertThat(lastRequest().toString()).doesNotContain("not valid JSON");
    }

    @Test
    void malformedArgumentsAreReportedAndNotSentBack() throws IOException {
        script.addAll(List.of(streams(call("'id': 'a', ", "'name': 'paint', 'arguments': '{broken'")), reply("Sorry")));

        assertThat(say("Paint").text()).isEqualTo("Sorry");
        assertThat(lastRequest().toString()).contains("not valid JSON");
    }

    @ParameterizedTest
    @CsvSource({"reasoning, Hm", "reasoning_content, Hm", "reasoning_content, ''"})
    void reasoningGoesBackInTheFieldThatArrived(String field, String text) throws IOException {
        script.addAll(List.of(streams("{'" + field + "': '" + text + "'}", "{'content': 'One'}"), reply("Two")));
        say("First");
        say("Second");

        assertThat(sentReplies())
                .containsExactly(json("{'role': 'assistant', 'content': 'One', '" + field + "': '" + text + "'}"));
    }

    @Test
    void reasoningDetailsGoBackWhole() throws IOException {
        String piece = "{'reasoning_details': [{'type': 'reasoning.text', 'index': 0, %s}]}";
        script.add(streams(
                piece.formatted("'text': 'Let '"),
                piece.formatted("'text': 'me', 'signature': 's'"),
                "{'content': 'One'}"));
        script.add(reply("Two"));
        say("First");
        say("Second");

        assertThat(sentReplies().get(0).path("reasoning_details"))
                .isEqualTo(json("[{'type': 'reasoning.text', 'index': 0, 'text': 'Let me', 'signature': 's'}]"));
    }

    @Test
    void contentInPartsIsRead() throws IOException {
        script.add(streams(
                "{'content': [{'type': 'thinking', 'thinking': [{'text': 'Hm'}]}, {'type': 'text', 'text': 'One'}]}"));

        assertThat(say("First").text()).isEqualTo("One");
    }

    @Test
    void serverThatWantsReasoningOnAnotherModelsReplyGetsItEmpty() throws IOException {
        script.addAll(List.of(paintsTwice(), reply("Two dots"), reply("Welcome")));
        say("Paint");
        furtherRule =
                request -> Optional.of("The reasoning_content in the thinking mode must be passed back to the API")
                        .filter(unused -> !sentReplies().stream().allMatch(reply -> reply.has("reasoning_content")));

        assertThat(say("Thanks").text()).isEqualTo("Welcome");
    }

    @Test
    void serverThatTakesNoUserMessageAfterAResultIsAskedOnceInVain() throws IOException {
        furtherRule = request -> Optional.of("Unexpected role 'user' after role 'tool'")
                .filter(unused ->
                        String.join(" ", request.findValuesAsString("role")).contains("tool user"));
        script.addAll(List.of(paintsTwice(), reply("Two dots"), reply("Welcome")));
        say("Paint");

        assertThat(say("Thanks").text()).isEqualTo("Welcome");
        assertThat(refusals).hasSize(1);
    }

    @Test
    void refusalIsShown() throws IOException {
        script.add(streams("{'refusal': 'I cannot '}", "{'refusal': 'help with that'}"));

        assertThat(say("Hello").text()).isEqualTo("The model thinker refused to answer: I cannot help with that");
    }

    @Test
    void errorAfterSomeTextMarksItCutOffAndIsNotTriedAgain() throws IOException {
        script.add(
                events(List.of(delta("{'content': 'Half'}"), "{'error': {'code': 502, 'message': 'Upstream died'}}")));

        assertThat(say("Hello").text()).contains("Upstream died");
        assertThat(conversation().transcript().turns().get(0).replies()).containsExactly("Half [cut off]");
        assertThat(requests).hasSize(1);
    }

    @Test
    void modelThatRefusesAnImageGoesOnWithoutItAndIsNotSentItAgain() throws IOException {
        script.addAll(List.of(
                paintsTwice(), error(400, "unknown variant image_url"), reply("I cannot see it"), reply("Welcome")));

        assertThat(say("Paint").text()).isEqualTo("I cannot see it");
        assertThat(say("Thanks").text()).isEqualTo("Welcome");
        assertThat(lastRequest().toString())
                .contains("cannot be shown to this model")
                .doesNotContain("AQID");
    }

    @Test
    void earlierMessagesStayTheSameForTheCache() throws IOException {
        script.addAll(List.of(reply("One"), reply("Two")));
        say("First");
        now = now.plus(Duration.ofDays(1));
        say("Second");

        assertThat(lastRequest().path("messages"))
                .startsWith(requests.get(0).path("messages").valueStream().toArray(JsonNode[]::new));
    }

    @Test
    void releasedSettingsNeedNoProvider() throws IOException {
        settings.remove("provider");
        settings.put("apiKey", KEY);
        script.add(reply("One"));

        assertThat(say("First").text()).isEqualTo("One");
    }

    @Test
    void openAisKeyIsNotSentToAnAddressWithoutAProvider() throws IOException {
        settings.remove("provider");

        assertThat(say("First").text()).contains("wrong path or key");
    }

    @Test
    void nullInTheExtraBodyRemovesAField() throws IOException {
        settings.put("extraBody", "{\"stream_options\": null}");
        script.add(reply("One"));
        say("First");

        assertThat(lastRequest().propertyNames()).contains("stream").doesNotContain("stream_options");
    }

    @Test
    void serverThatDropsInputIsWarnedOf() throws IOException {
        script.add(events(List.of(
                delta("{'content': 'One'}"),
                finish("stop"),
                "{'usage': {'prompt_tokens': 4096, 'completion_tokens': 1}}")));
        say("many words ".repeat(5000));

        assertThat(conversation().transcript().turns().get(0).messages())
                .anyMatch(message -> message.text().contains("OLLAMA_CONTEXT_LENGTH"));
    }

    @Test
    void retryAfterIsWaitedOut() throws IOException {
        script.addAll(List.of(status(429, "", "Retry-After", "20"), reply("One")));

        assertThat(say("First").text()).isEqualTo("One");
        assertThat(pauses).containsExactly(Duration.ofSeconds(20));
    }

    @Test
    void pauseOverTheCapFailsAtOnce() throws IOException {
        script.add(status(429, "", "Retry-After", "3600"));

        assertThat(say("First").text()).contains("write again in 60 minutes");
        assertThat(pauses).isEmpty();
    }

    @Test
    void badKeyIsOneLineWithoutTheKey() throws IOException {
        script.add(error(401, "bad key\n" + KEY));

        assertThat(say("Hello").text())
                .contains("HTTP 401", "OPENAI_API_KEY", "host.apiKey")
                .doesNotContain(KEY, "\n");
        assertThat(requests).hasSize(1);
    }

    @Test
    void droppedConnectionIsUncertainAndAPlainSentence() throws IOException {
        script.add(HttpExchange::close);

        Conversation.Outcome outcome = say("Hello");

        assertThat(outcome.delivery()).isEqualTo(Delivery.UNCERTAIN);
        assertThat(outcome.text()).contains("the connection was lost").doesNotContain("Exception");
    }

    @Test
    void noConnectionIsNotSent() throws IOException {
        server.stop(0);

        assertThat(say("Hello").delivery()).isEqualTo(Delivery.NOT_SENT);
    }

    @Test
    void proxyOfTheEnvironmentIsUsed() throws IOException {
        environment.put("HTTP_PROXY", "http://localhost:" + server.getAddress().getPort());
        settings.put("baseUrl", "http://models.invalid/v1");
        script.add(reply("One"));

        assertThat(say("First").text()).isEqualTo("One");
    }

    @Test
    void keepAliveCommentsOutlastTheSilenceLimit() throws IOException {
        silenceLimit = Duration.ofSeconds(2);
        script.add(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (PrintStream body = new PrintStream(exchange.getResponseBody(), true, UTF_8)) {
                for (int comment = 0; comment < 25; comment++) {
                    body.print(": keep-alive\n\n");
                    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
                }
                body.print("data: " + json(delta("{'content': 'One'}")) + "\n\ndata: " + json(finish("stop")) + "\n\n");
            }
        });

        assertThat(say("First").text()).isEqualTo("One");
    }

    @Test
    void silentServerIsGivenUp() throws IOException {
        silenceLimit = Duration.ofMillis(300);
        script.add(exchange -> exchange.sendResponseHeaders(200, 0));

        assertThat(say("First").text()).contains("it was silent");
    }
}
