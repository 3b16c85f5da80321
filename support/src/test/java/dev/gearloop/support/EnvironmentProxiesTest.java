package dev.gearloop.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentProxiesTest {
    private final EnvironmentProxies proxies = new EnvironmentProxies(Map.of(
            "HTTPS_PROXY",
            "http://secure.test:3128/",
            "http_proxy",
            "plain.test",
            "NO_PROXY",
            ".corp.test, wiki.test:8080"));

    @ParameterizedTest
    @CsvSource({
        "https://api.test, secure.test",
        "http://api.test, plain.test",
        "https://git.corp.test, DIRECT",
        "https://CORP.test, DIRECT",
        "https://notcorp.test, secure.test",
        "http://wiki.test:8080, DIRECT",
        "http://localhost:1, DIRECT"
    })
    void variablesChooseTheProxy(String address, String expected) {
        assertThat(proxies.select(URI.create(address)).toString()).contains(expected);
    }

    @Test
    void proxyThatCannotBeUsedIsRefusedWithoutItsPassword() {
        EnvironmentProxies withPassword =
                new EnvironmentProxies(Map.of("HTTPS_PROXY", "http://me:hunter2@proxy.test:1"));
        assertThatThrownBy(() -> withPassword.select(URI.create("https://api.test")))
                .hasMessageContaining("http://host:port")
                .hasMessageNotContaining("hunter2");
    }
}
