package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolLookup;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ToolDirectoryTest extends HostFixture {
    private final List<Tool<?, ?>> offered =
            new CopyOnWriteArrayList<>(List.of(named("first").build()));
    private final List<Optional<String>> lookups = new CopyOnWriteArrayList<>();
    private PluginContext context;

    private static Tool.Builder<JsonNode, JsonNode> named(String name) {
        return Tool.builder(name, "{\"type\":\"object\"}", "{\"type\":\"object\"}")
                .description("A tool.")
                .handler((in, call) -> in);
    }

    private Host startChanging() {
        Plugin plugin = new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                return offered;
            }

            @Override
            public void onToolLookup(ToolLookup lookup) {
                lookups.add(lookup.name());
                if (lookup.name().equals(Optional.of("slow"))) {
                    offered.add(named("slow").build());
                    context.toolsChanged();
                }
            }
        };
        return start(builder()
                .manual()
                .plugin(new Factory(
                        "changing",
                        given -> {
                            context = given;
                            return plugin;
                        },
                        Optional.empty())));
    }

    @Test
    void changedToolsAreReadAgainAndNewOnesComeLast() {
        Host host = startChanging();
        long revision = host.revision();

        offered.add(0, named("second").build());
        context.toolsChanged();

        assertThat(host.revision()).isNotEqualTo(revision);
        assertThat(host.tools()).extracting(ToolDescriptor::name).containsExactly("first", "second");
    }

    @Test
    void oldToolsStayIfTheNewOnesCannotBeRead() {
        Host host = startChanging();

        offered.add(null);
        context.toolsChanged();

        assertThat(call(host, "first")).isEqualTo("{}");
        assertThat(problems).singleElement().asString().contains("Its earlier tools stay");
    }

    @Test
    void slowToolsAreLookedForOnlyWhenTheyMayBeMeant() {
        Host host = startChanging();

        call(host, "first");

        assertThat(lookups).isEmpty();
        assertThat(call(host, "slow")).isEqualTo("{}");
    }

    @Test
    void toolDoesNotExistForASessionThatIsNotOfferedIt() {
        offered.add(named("admin").availableTo(session -> !session.isConfined()).build());
        Host host = startChanging();
        HostSession customer = host.session("theirs").confinedTo("customer-1").open();

        assertThat(customer.tools()).extracting(ToolDescriptor::name).containsExactly("first");
        assertThat(customer.call("admin", "{}").text())
                .contains("unknown_tool")
                .doesNotContain("did you mean", "known: first, admin");
        assertThat(host.session("ours").open().tools()).hasSize(2);
    }
}
