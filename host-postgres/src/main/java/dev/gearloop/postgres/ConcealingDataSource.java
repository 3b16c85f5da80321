package dev.gearloop.postgres;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Keeps the address from the pool, Flyway and db-scheduler, which would all log it. */
final class ConcealingDataSource extends PGSimpleDataSource {
    private static final long serialVersionUID = 1L;

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        try {
            return changing(
                    Connection.class,
                    super.getConnection(user, password),
                    "getMetaData",
                    data -> changing(
                            DatabaseMetaData.class,
                            (DatabaseMetaData) data,
                            "getURL",
                            url -> "jdbc:postgresql://hidden/"));
        } catch (SQLException e) {
            throw DatabaseFailure.of(e).toSql();
        }
    }

    /** Returns an object that acts as another, except for one method's result. */
    private static <T> T changing(Class<T> type, T real, String methodName, UnaryOperator<Object> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        Object result = method.invoke(real, arguments);
                        return method.getName().equals(methodName) ? answer.apply(result) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                }));
    }
}
