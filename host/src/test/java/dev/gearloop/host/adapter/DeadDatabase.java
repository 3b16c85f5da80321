package dev.gearloop.host.adapter;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** A database that is down. */
public final class DeadDatabase {
    private DeadDatabase() {}

    /** Returns the address of a loopback port on which nothing listens. */
    public static String address() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "jdbc:postgresql://127.0.0.1:" + socket.getLocalPort() + "/shop?user=gearloop";
        }
    }
}
