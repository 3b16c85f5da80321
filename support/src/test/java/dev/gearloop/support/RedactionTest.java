package dev.gearloop.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Passwort: §",
                "Пароль: §",
                "数据库密码：§",
                "パスワード：§",
                "mot de passe : §",
                "mot de passe\u00A0: §",
                "password：§",
                "| password | § |",
                "| User | Password |\n|---|---|\n| admin | `§` |",
                "Das Kennwort für den Router lautet §",
                "密码是§然后登录",
                "비밀번호는 §입니다",
                "CONTRASEÑA=§",
                "I changed the password of the router to §",
                "Passwort:\n  §"
            })
    void passwordIsKnownInOtherLanguagesAndLayouts(String form) {
        assertThat(Redaction.of(form.replace("§", "Birke4711!x")).text()).isEqualTo(form.replace("§", "[redacted]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The design token is spacing-200",
                "PARTITION_KEY=customer_id_2024",
                "CACHE_KEY: \"deps-node20-linux\"",
                "pad_token = \"[PAD]\"",
                "JIRA_PROJECT_KEY=shop-backend-2024",
                "| Token | Use |\n|---|---|\n| gray-100 | Borders |",
                "| API key | 2025-01-31 |",
                "Resenha: \"Um ótimo livro\"",
                "Get the token from admin@srv01 please",
                "token length: max_len*2+1",
                "パスワードはArgon2idでハッシュ化する",
                "The secret — 24-hour fermentation",
                "Send the password reset to admin2@example.com",
                "The token bug is fixed in 9f3e1b2d",
                "| Password | Strength |\n|---|---|\n| short | weak |"
            })
    void configurationValueStays(String text) {
        assertThat(Redaction.of(text)).isEqualTo(new Redaction(text, 0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "API_KEY=correct-horse-42",
                "GITHUB_TOKEN=correct-horse-42",
                "password: correct-horse-42",
                "token: correct-horse-42",
                "ADMIN_KEY=correct-horse-42",
                "COSMOS_PRIMARY_KEY=C2y6horsef5R+ob0N8A7Cgv30",
                "CLI_THEME_TOKEN=shptka_9f8e7horse6d5c",
                "password: ***horse4711",
                "password: ab密码12345horse",
                "password = \"abc»horse4711\""
            })
    void secretWithAHarmlessLookIsStillTakenOut(String text) {
        assertThat(Redaction.of(text).text()).doesNotContain("horse");
    }

    @Test
    void cutNeverShowsASecretWhereverItFalls() {
        // Around both cuts, and both ends of the margins.
        int[] positions = IntStream.of(1_000, 6_000, 9_000, 14_000)
                .flatMap(cut -> IntStream.range(cut - 30, cut + 30))
                .filter(position -> position % 2 == 0)
                .toArray();
        for (int position : positions) {
            String text = "a ".repeat(position / 2) + "password: Birke4711!x " + "b ".repeat((15_000 - position) / 2);
            assertThat(Redaction.ofEnds(text, 2_000).text())
                    .doesNotContain("Bir", "!x")
                    .hasSizeLessThan(2_100);
        }
    }

    @Test
    void privateSpanThatOpensInTheDroppedMiddleStaysPrivate() {
        String text = "a ".repeat(20_000) + "<private>" + "diagnosis ".repeat(2_000) + "</private> The end";
        assertThat(Redaction.ofEnds(text, 2_000).text()).endsWith("The end").doesNotContain("diagnosis");
    }

    @Test
    void hugeRunOfTokenPrefixesIsCutAndKept() {
        assertThat(Redaction.ofEnds("eyJ-".repeat(250_000), 20_000).text())
                .startsWith("eyJ-")
                .contains("[980000 characters are not kept]");
    }
}
