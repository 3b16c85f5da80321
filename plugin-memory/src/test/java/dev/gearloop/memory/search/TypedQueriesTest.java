package dev.gearloop.memory.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedQueriesTest extends MemoryFixture {
    @BeforeEach
    void rememberSomethingElse() {
        remember(main, "It is what it is, and the office closes at six");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
Die Rechnungen gehen am Montag raus | Rechnung
Die Rechnung geht am Montag raus | Rechnungen
Die Datenbankverbindung bricht nachts ab | Datenbank
Die Datenbankverbindung bricht nachts ab | Verbindung
Резервные копии делаются ночью | резервная копия
Les journaux sont gardés un mois | journal
Las facturas se envían los lunes | factura
เราสำรองข้อมูลทุกวันศุกร์ | ข้อมูล
""")
    void otherFormOfAWordIsFoundWithNoSetting(String text, String query) {
        remember(main, text);

        assertThat(search(main, query)).containsExactly(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
Login goes through OAuth2 | oauth
Uploads use the S3Client | s3
Call parseHTMLResponse first | html
Send an e-mail to support | email
Send an email to support | e-mail
Ask IT for a laptop | IT
""")
    void partOfAnIdentifierIsFound(String text, String query) {
        remember(main, text);

        assertThat(search(main, query)).containsExactly(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auth", "Kuber*", "keyclaok", "kubernets"})
    void prefixOrTypoIsFound(String query) {
        remember(main, "Kubernetes with authentication through Keycloak");

        assertThat(search(main, query)).containsExactly("Kubernetes with authentication through Keycloak");
    }

    @Test
    void exactMatchComesBeforeAPrefix() {
        converse("the auth module is owned by a team in another building, who rarely answer", "Ok.");
        remember(main, "Authentication through Keycloak");

        assertThat(search(main, "auth")).hasSize(2).first().asString().startsWith("the auth module");
    }

    @ParameterizedTest
    @ValueSource(strings = {"turbine", "what did we do today?", "what did we do about the turbine today?"})
    void longMessageTakesOnePlace(String query) {
        converse("the turbine was replaced in spring", "Ok.");
        converse(
                "tell me",
                IntStream.range(0, 200)
                        .mapToObj(number -> "Step " + (100 + number) + " checks the turbine again.")
                        .collect(joining(" ")));

        assertThat(search(main, query))
                .contains("the turbine was replaced in spring")
                .filteredOn(text -> text.contains("checks the turbine"))
                .hasSize(1);
    }

    @Test
    void dayShowsALongMessagesBeginningAfterItsQuestionIsForgotten() {
        converse(
                "tell me of zeppelins",
                IntStream.range(100, 200)
                        .mapToObj(number -> "Step " + number + " checks the turbine again.")
                        .collect(joining(" ")));
        main.value("memory_forget", Map.of("id", idOf("zeppelins")));

        assertThat(search(main, "what did we do today?"))
                .filteredOn(text -> text.contains("turbine"))
                .singleElement()
                .asString()
                .startsWith("Step 100");
    }

    @Test
    void hitSaysWhyOnRequest() {
        remember(main, "Kubernetes with authentication through Keycloak");

        assertThat(main.value("memory_search", Map.of("query", "kubernetes keyclaok", "explain", true))
                        .at("/hits/0/why")
                        .asString())
                .contains("matches kubernet", "nearly matches keycloak");
        assertThat(main.value("memory_search", Map.of("query", "kubernetes"))
                        .at("/hits/0")
                        .has("why"))
                .isFalse();
    }
}
