package dev.gearloop.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.ToolDecision;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuardPluginTest {
    private StubHarness stub;

    private StubSession guardedBy(String rules) {
        stub = StubHarness.builder()
                .plugin(new GuardPluginFactory())
                .setting("guard.rules", rules.replace('\'', '"'))
                .build();
        return stub.main();
    }

    @AfterEach
    void close() {
        stub.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Bash  | {"command":"rm -rf /"}              | DENY
        bash  | {"command":"ls\\nrm\\t-rf /"}       | DENY
        Bash  | {"command":["rm","-rf","/"]}        | DENY
        Bash  | {"steps":[{"run":"rm  -rf a"}]}     | DENY
        Bash  | {"command":"rm a"}                  | PASS
        Write | {"text":"rm -rf /"}                 | PASS
        """)
    void ruleMatchesTheNameAndAnySpellingOfTheArguments(String tool, String arguments, ToolDecision.Kind expected) {
        assertThat(guardedBy("[{'tool':'Bash','arguments':'^rm\\\\s+-rf'}]")
                        .beforeOwnTool(tool, arguments)
                        .kind())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"files_write, DENY", "Edit, DENY", "Write, DENY", "Edits, PASS", "my_files_write, PASS"})
    void globCoversTheWholeName(String tool, ToolDecision.Kind expected) {
        assertThat(guardedBy("[{'tool':'files_* | Ed?t Write'}]")
                        .beforeOwnTool(tool, "{}")
                        .kind())
                .isEqualTo(expected);
    }

    @Test
    void patternCanNameAnArgument() {
        assertThat(guardedBy("[{'arguments':'.force.:true'}]")
                        .beforeOwnTool("push", "{\"force\": true}")
                        .kind())
                .isEqualTo(ToolDecision.Kind.DENY);
    }

    @Test
    void denialOutranksAnEarlierQuestion() {
        assertThat(guardedBy("[{'tool':'*','action':'Ask'},{'tool':'Bash','reason':'Not here'}]")
                        .beforeOwnTool("Bash", "{}"))
                .hasToString("DENY: Not here");
    }

    @Test
    void modelReadsTheReason() {
        StubSession session = guardedBy("[{'tool':'schedule_*','reason':'No tasks today'}]");
        stub.model().calls("schedule_list", "{}").replies("Very well");
        session.say("List my tasks");
        assertThat(stub.model().requests().get(1).text()).contains("No tasks today");
    }

    @Test
    void questionThatNobodyCanAnswerDenies() {
        assertThat(guardedBy("[{'tool':'schedule_list','action':'ask','reason':'Really?'}]")
                        .callAsModel("schedule_list", "{}")
                        .text())
                .contains("denied", "Really?");
    }

    @Test
    void decisionIsLoggedWithoutTheArguments() {
        guardedBy("[{'tool':'Read'},{'tool':'Bash'}]").beforeOwnTool("Bash", Map.of("command", "Zeppelin"));
        assertThat(stub.home().resolve("logs/guard.log"))
                .content()
                .contains("deny Bash", "guard.rules[1]")
                .doesNotContain("Zeppelin");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'tool':'a','arguments':'('}",
                "{'tool':'a','arguments':'(?!a)'}",
                "{'tool':'a','arguments':'\\brm'}",
                "{'tool':'a','action':'allow'}",
                "{'tool':'a','argument':'b'}",
                "{'tool':'mcp__.*'}",
                "{'tool':'^Bash$'}",
                "{'reason':'All'}"
            })
    void badRuleIsRefusedWithItsPosition(String rule) {
        assertThatThrownBy(() -> guardedBy("[{'tool':'fine'}," + rule + "]").tools())
                .hasMessageContaining("guard.rules[1]");
    }

    @Test
    void patternThatWouldBacktrackForEverGivesItsAnswer() {
        assertThat(guardedBy("[{'arguments':'^(a+)+$'}]")
                        .beforeOwnTool("Bash", Map.of("command", "a".repeat(10_000) + "!"))
                        .kind())
                .isEqualTo(ToolDecision.Kind.PASS);
    }

    @Test
    void argumentsThatCannotBeCheckedInTimeAreDenied() {
        assertThat(guardedBy("[{'arguments':'[ab]{1000}[ab]{1000}c'}]")
                        .beforeOwnTool("Bash", Map.of("command", "a".repeat(7_000_000)))
                        .reason())
                .contains("too long to check");
    }
}
