package dev.gearloop.benchmarks;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import dev.gearloop.stub.StubHarness;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A tool call through the host, with both validations, beside the handler called directly. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class CallCost {
    record Greeting(String name, int times) {}

    record Reply(String text) {}

    private final StubHarness stub = StubHarness.of(new Greeter());
    private final HostSession session = stub.host().session("main").open();
    private final Greeting greeting = new Greeting("world", 2);

    @Benchmark
    public Object direct() {
        return greet(greeting);
    }

    @Benchmark
    public Object throughHost() {
        return (ToolResult.Success) session.call("greet", "{\"name\":\"world\",\"times\":2}");
    }

    @TearDown
    public void close() {
        stub.close();
    }

    private static Reply greet(Greeting greeting) {
        return new Reply("Hello, " + greeting.name().repeat(greeting.times()));
    }

    private static final class Greeter implements PluginFactory, Plugin {
        @Override
        public String id() {
            return "greeter";
        }

        @Override
        public Plugin create(PluginContext context) {
            return this;
        }

        @Override
        public List<Tool<?, ?>> tools() {
            return List.of(Tool.builder("greet", Greeting.class, Reply.class)
                    .description("Greets.")
                    .handler((greeting, call) -> greet(greeting))
                    .build());
        }
    }
}
