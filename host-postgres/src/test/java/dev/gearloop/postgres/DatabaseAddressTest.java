package dev.gearloop.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

class DatabaseAddressTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://db.example.com:6432/shop?user=app&password=p%40ss%2B1",
                "postgres://app:p%40ss+1@db.example.com:6432/shop",
                "postgresql://app:p@ss+1@db.example.com:6432/shop?sslmode=require",
                "JDBC:PostgreSQL://app:p%40ss+1@db.example.com:6432/shop"
            })
    void usualSpellingsMeanTheSame(String address) throws IOException {
        PGSimpleDataSource source = DatabaseAddress.parse(address);

        assertThat(List.of(
                        source.getServerNames()[0],
                        source.getPortNumbers()[0],
                        source.getDatabaseName(),
                        source.getUser(),
                        source.getPassword()))
                .containsExactly("db.example.com", 6432, "shop", "app", "p@ss+1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://hidden/shop",
                "hidden",
                "jdbc:postgresql://hidden",
                "postgres://hidden/a/b",
                "postgres://hidden/a?password=100%"
            })
    void unusableAddressIsNotRepeated(String address) {
        assertThatThrownBy(() -> DatabaseAddress.parse(address))
                .hasMessageContaining("jdbc:postgresql://HOST")
                .hasMessageNotContaining("hidden")
                .hasNoCause();
    }

    @Test
    void usersOwnTimeoutStays() throws IOException {
        assertThat(DatabaseAddress.parse("postgres://db/shop?socketTimeout=7").getSocketTimeout())
                .isEqualTo(7);
    }
}
