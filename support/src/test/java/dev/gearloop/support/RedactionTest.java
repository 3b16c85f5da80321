package dev.gearloop.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "export API_TOKEN=§",
                "export STRIPE_KEY=\"§\"",
                "DB_PASS='§'",
                "DB_PASS: §",
                "SECRET_KEY_BASE=§",
                "Uid=sa;Pwd=§;",
                "<password>§</password>",
                "'password' => '§'",
                "password := \"§\"",
                "const apiKey: string = \"§\"",
                "API_TOKEN      = \"§\"",
                "{\"client_secret\": \"§\"}",
                "**Password:** §",
                "The password for the staging db is §",
                "curl -s -u admin:§ localhost",
                "mysql -u root -p§",
                "https://§§@example.com/a",
                "redis://:§@cache",
                "Authorization: Bearer §",
                "use ghp_§§",
                "login --password §",
                "<PRIVATE>§",
                "-----BEGIN PRIVATE KEY-----\n§"
            })
    void secretIsTakenOutOnce(String form) {
        Redaction clean = Redaction.of(form.replace("§", "Xk29fjq8LmZ4w"));
        assertThat(clean.text()).contains("[redacted]").doesNotContain("Xk29");
        assertThat(Redaction.of(clean.text())).isEqualTo(new Redaction(clean.text(), 0));
    }

    @Test
    void plainWordIsASecretWhereOnlyASecretCanStand() {
        assertThat(Redaction.of("POSTGRES_PASSWORD: opensesame\npassword=opensesame")
                        .text())
                .doesNotContain("opensesame");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 is the fix",
                "Tenant 123e4567-e89b-12d3-a456-426614174000",
                "PASSWORD_FILE=/run/secrets/db and TOKEN=${CI_TOKEN}",
                "Set max_token=4096; the token is refreshed hourly",
                "Clone ssh://git@example.com:22/a/b for the task-scheduling-service-2024",
                "Mark fields with the <private> tag, then rebuild",
                "It starts with -----BEGIN RSA PRIVATE KEY----- and so on",
                "The signing key is ed25519",
                "Our secret is AES-256 encrypted",
                "The token is base64-encoded",
                "credentials: \"include\"",
                "SORT_KEY=created_at",
                "Client(api_key=api_key, timeout=30)",
                "token=load(path)",
                "http://localhost:3000?email=me@example.com"
            })
    void ordinaryTextStays(String text) {
        assertThat(Redaction.of(text)).isEqualTo(new Redaction(text, 0));
    }
}
