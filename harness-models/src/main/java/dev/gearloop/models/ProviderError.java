package dev.gearloop.models;

import static java.util.stream.Collectors.joining;

import dev.gearloop.core.model.ModelFailure;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An error as a provider sends it: as an HTTP status, or as an event in the stream. */
final class ProviderError extends Exception {
    private static final long serialVersionUID = 1;

    private static final Pattern CONTEXT_FULL = Pattern.compile(
            "(?i)context.?(length|window|size|limit)|(prompt|input) is too long|input token count.*exceeds"
                    + "|maximum prompt length|reduce the length of|request.too.large|too many tokens|model token limit");
    // Google words a limit for the minute as it does an empty account, so only these tell.
    private static final Pattern NO_CREDIT = Pattern.compile(
            "insufficient_quota|billing_hard_limit|(?i:credit balance|insufficient (balance|credits)|usage limits)|PerDay|limit: 0\\b");
    private static final Pattern BAD_KEY = Pattern.compile("API_KEY_INVALID|authentication_error|invalid_api_key");
    private static final Pattern RATE_LIMIT =
            Pattern.compile("(?i)rate.?limit|overloaded|RESOURCE_EXHAUSTED|too.many.requests");
    private static final Pattern PAUSE_IN_TEXT = Pattern.compile(
            "(?i)(?:retryDelay\":\\s*\"|(?:try again|retry) (?:in|after) )(\\d{1,6}(?:\\.\\d+)?) ?(ms|s)");

    private final int status;
    private final String body;
    private final @Nullable Duration retryAfter;

    private ProviderError(int status, String body, Optional<Duration> retryAfter) {
        this.status = status;
        this.body = body;
        this.retryAfter = retryAfter.or(() -> pauseIn(body)).orElse(null);
    }

    static ProviderError of(int status, HttpHeaders headers, String body) {
        Optional<Duration> asked = headers.firstValue("retry-after-ms")
                .flatMap(text -> amount(text, "ms"))
                .or(() -> headers.firstValue("retry-after")
                        .flatMap(text -> amount(text, "s").or(() -> until(text))));
        return new ProviderError(status, body, asked);
    }

    /** Its status is 0 unless the event names one. */
    static Optional<ProviderError> inStream(JsonNode event) {
        return Stream.of(event.path("error"), event.at("/response/error"), event.at("/choices/0/error"), event)
                .filter(error -> error.equals(event)
                        ? event.path("type").asString("").equals("error")
                        : error.isObject() || error.isString())
                .findFirst()
                .map(error -> new ProviderError(error.path("code").asInt(0), error.toString(), Optional.empty()));
    }

    ModelFailure toFailure(Endpoint endpoint) {
        String said = (status == 0 ? "broke off with an error: " : "answered HTTP " + status + ": ")
                + endpoint.quote(words());
        if (status == 402 || NO_CREDIT.matcher(body).find()) {
            return endpoint.failure(
                    ModelFailure.Kind.REFUSED,
                    said + ". The account's credit or quota is used up: add some, or choose another model");
        }
        if (status == 401 || status == 403 || BAD_KEY.matcher(body).find()) {
            return endpoint.failure(ModelFailure.Kind.REFUSED, said + ". Check " + endpoint.keySetting());
        }
        // OpenAI answers 429 to one request that is larger than a minute's allowance, and no pause helps that.
        if (status == 413
                || (status == 429
                        ? body.contains("Request too large")
                        : CONTEXT_FULL.matcher(body).find())) {
            return endpoint.failure(ModelFailure.Kind.CONTEXT_FULL, said);
        }
        if (status == 429
                || status == 529
                || (status / 100 != 4 && RATE_LIMIT.matcher(body).find())) {
            return new ModelFailure(
                    ModelFailure.Kind.RATE_LIMITED, endpoint.sentence(said), Optional.ofNullable(retryAfter));
        }
        if (status == 408 || status >= 500 || (status == 0 && !body.contains("invalid_"))) {
            return new ModelFailure(ModelFailure.Kind.BUSY, endpoint.sentence(said), Optional.ofNullable(retryAfter));
        }
        return endpoint.failure(ModelFailure.Kind.REFUSED, said + remedy(endpoint));
    }

    private String remedy(Endpoint endpoint) {
        if (body.contains("reasoning_effort") || body.contains("v1/responses")) {
            return ". Set host.provider to openai, which uses the Responses API";
        }
        if (body.matches("(?is).*(not support|no endpoints found that support) (tool|function).*")) {
            return ". Choose a model that can call tools";
        }
        if (status == 404 || status / 100 == 3) {
            return ". Check the model's name, and its address "
                    + endpoint.route().address();
        }
        return body.contains("max_tokens") ? ". Set a lower max_tokens in host.extraBody" : "";
    }

    private String words() {
        try {
            JsonNode json = JsonMapper.shared().readTree(body);
            // A gateway passes the cause on as raw.
            String words = Stream.of("message", "raw")
                    .flatMap(name -> Stream.ofNullable(json.findValue(name)))
                    .map(text -> text.isString() ? text.asString() : text.toString())
                    .collect(joining(": "));
            return StringUtils.firstNonBlank(
                    words, json.path("error").asString(""), json.asString(""), body, "no reason was given");
        } catch (JacksonException notJson) {
            return body;
        }
    }

    private static Optional<Duration> pauseIn(String body) {
        return PAUSE_IN_TEXT
                .matcher(body)
                .results()
                .findFirst()
                .flatMap(pause -> amount(pause.group(1), pause.group(2)));
    }

    private static Optional<Duration> amount(String number, String unit) {
        return Optional.of(number.strip())
                .filter(text -> text.matches("\\d{1,9}(\\.\\d+)?"))
                .map(text ->
                        Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * (unit.equals("ms") ? 1 : 1000))));
    }

    private static Optional<Duration> until(String date) {
        try {
            Instant when = DateTimeFormatter.RFC_1123_DATE_TIME.parse(date.strip(), Instant::from);
            return Optional.of(Duration.between(Instant.now(), when)).filter(pause -> !pause.isNegative());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
