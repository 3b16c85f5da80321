package example.hello;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gearloop.stub.StubHarness;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HelloPluginTest {
    @RegisterExtension
    final StubHarness stub = StubHarness.of(new HelloPlugin());

    @Test
    void greetsByName() {
        assertEquals(
                "Hello, World",
                stub.main().call("greet", Map.of("name", "world")).text());
    }

    @Test
    void tellsTheDateOnceADay() {
        assertEquals("Today is 2027-01-04.", stub.main().step("Hi"));
        assertEquals("", stub.main().step("Hi again"));
        stub.advance(Duration.ofDays(1));
        assertEquals("Today is 2027-01-05.", stub.main().step("Good morning"));
    }
}
