package dev.gearloop.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.settings.Provider;
import dev.gearloop.core.settings.Route;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderErrorTest {
    private static ModelFailure failure(int status, String body, Map<String, List<String>> headers, String key) {
        return ProviderError.of(status, HttpHeaders.of(headers, (name, value) -> true), body.replace('\'', '"'))
                .toFailure(new Endpoint(new Route(Provider.OPENAI, "m", null, null, null), key));
    }

    private static ModelFailure failure(int status, String body) {
        return failure(status, body, Map.of(), "x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            429 | {'error': {'code': 'insufficient_quota', 'message': 'Check your plan'}}          | REFUSED      | credit or quota
            400 | {'error': {'message': 'Your credit balance is too low'}}                         | REFUSED      | credit or quota
            402 | {'error': {'message': 'Pay first'}}                                              | REFUSED      | credit or quota
            429 | {'error': {'message': 'Quota', 'details': [{'quotaId': 'RequestsPerDay'}]}}      | REFUSED      | credit or quota
            429 | {'error': {'message': 'Quota', 'details': [{'quotaId': 'RequestsPerMinute'}]}}   | RATE_LIMITED | Quota
            529 | {'error': {'type': 'overloaded_error', 'message': 'Overloaded'}}                 | RATE_LIMITED | Overloaded
            400 | [{'error': {'message': 'Not valid', 'details': [{'reason': 'API_KEY_INVALID'}]}}] | REFUSED     | OPENAI_API_KEY
            404 | {'error': 'model m not found'}                                                   | REFUSED      | model m not found. Check the model
            400 | {'error': {'message': 'Function tools with reasoning_effort are not supported'}} | REFUSED      | Responses API
            400 | {'error': {'message': 'gemma does not support tools'}}                           | REFUSED      | can call tools
            429 | {'error': {'message': 'Request too large for m on tokens per min'}}              | CONTEXT_FULL | too large
            500 | {'error': {'message': 'the request exceeds the available context size'}}         | CONTEXT_FULL | context size
            413 | <html>Too big</html>                                                             | CONTEXT_FULL | Too big
            502 | Bad gateway exception                                                            | BUSY         | gateway exception
            """)
    void errorIsToldApartAndComesWithItsRemedy(int status, String body, ModelFailure.Kind kind, String words) {
        assertThat(failure(status, body).kind()).isEqualTo(kind);
        assertThat(failure(status, body).getMessage()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'error': {'details': [{'retryDelay': '36s'}]}}      | 36000
            {'error': {'message': 'Please try again in 1.25s.'}} | 1250
            {'error': {'message': 'Please try again in 80ms.'}}  | 80
            """)
    void pauseIsReadFromTheBody(String body, long millis) {
        assertThat(failure(429, body).retryAfter()).contains(Duration.ofMillis(millis));
    }

    @Test
    void retryAfterMayBeADate() {
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                OffsetDateTime.now(ZoneOffset.UTC).plusHours(1));

        assertThat(failure(429, "", Map.of("Retry-After", List.of(date)), "x")
                        .retryAfter()
                        .orElseThrow())
                .isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
    }
}
