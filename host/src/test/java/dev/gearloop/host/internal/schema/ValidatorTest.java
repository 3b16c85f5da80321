package dev.gearloop.host.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.gearloop.api.Tool;
import dev.gearloop.host.HostFixture;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest extends HostFixture {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Person.class, name = "person"),
        @JsonSubTypes.Type(value = Team.class, name = "team")
    })
    sealed interface Assignee {}

    record Person(String email) implements Assignee {}

    record Team(int size) implements Assignee {}

    record Ticket(
            @Nullable Assignee assignee,
            @Nullable List<Assignee> watchers,
            @Nullable LocalDate due,
            @Nullable Instant at,
            @Nullable Duration effort,
            @Nullable LocalTime time) {}

    record Done() {}

    private String call(String arguments) {
        Tool<?, ?> tool = Tool.builder("file", Ticket.class, Done.class)
                .description("Files.")
                .handler((in, call) -> new Done())
                .build();
        return start(builder().manual().plugin(plugin("desk", offering(tool))))
                .session("main")
                .open()
                .call("file", arguments)
                .text();
    }

    @Test
    void errorsAreThoseOfTheBranchThatTheValueNames() {
        assertThat(call("{\"assignee\":{\"kind\":\"team\",\"size\":\"big\"}}"))
                .contains("$.assignee.size")
                .doesNotContain("email", "person");
    }

    @Test
    void eachElementOfAListNamesItsOwnBranch() {
        assertThat(call("{\"watchers\":[{\"kind\":\"team\",\"size\":\"big\"},{\"kind\":\"person\"}]}"))
                .contains("$.watchers[0].size", "$.watchers[1]: required property 'email'")
                .doesNotContain("constant", "'size'");
    }

    @Test
    void unknownKindIsAnsweredWithTheKnownOnes() {
        assertThat(call("{\"assignee\":{\"kind\":\"robot\",\"size\":3}}"))
                .contains("person", "team")
                .doesNotContain("email");
    }

    @ParameterizedTest
    @CsvSource({"due, YYYY-MM-DD", "at, YYYY-MM-DDTHH:MM:SSZ", "effort, an ISO 8601 duration", "time, HH:MM"})
    void timeThatIsNotUnderstoodNamesItsSpelling(String field, String spelling) {
        assertThat(call("{\"" + field + "\":\"yesterday\"}"))
                .contains("$." + field, "use " + spelling)
                .doesNotContain("java.", "Value(");
    }
}
