package org.mg.tests.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.mg.gpu.DeviceException;
import org.mg.simulator.KernelStatistics;
import org.mg.tests.cuda.DriverCall.Reply;

/**
 * Stands in for NVIDIA's driver in child processes that get its {@link #environment()}, and runs their kernels in the
 * simulator. It serves one process at a time, each with a fresh GPU; what it tells is about the latest. Building the
 * library takes gcc, so a test that uses this needs the tag {@code peers}.
 */
public final class DriverDouble implements AutoCloseable {
    private static final Path LIBRARIES = Path.of(
                    "target", "driver-double", "" + ProcessHandle.current().pid())
            .toAbsolutePath();
    private static boolean built;

    private record Failure(String call, int successes, int result, boolean isOnce) {}

    // The path of a socket has to be short, so it cannot be in the checkout.
    private final Path socket = Files.createTempDirectory("mg-cuda").resolve("socket");
    private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final List<Failure> failures = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private int version = 12_060;
    private int capability = 80;
    private SimulatedDriver driver = new SimulatedDriver(version, capability);

    private DriverDouble() throws IOException {
        server.bind(UnixDomainSocketAddress.of(socket));
    }

    public static DriverDouble start() throws IOException, InterruptedException {
        build();
        DriverDouble started = new DriverDouble();
        Thread.ofPlatform().daemon().name("driver double").start(started::serve);
        return started;
    }

    /** The variables for a process that is to find no driver that loads, even on a machine that has one. */
    public static Map<String, String> noDriver() throws IOException {
        Path folder = Files.createDirectories(LIBRARIES.resolve("none"));
        Files.writeString(folder.resolve("libcuda.so.1"), "");
        return Map.of("LD_LIBRARY_PATH", folder.toString());
    }

    private static synchronized void build() throws IOException, InterruptedException {
        if (built) {
            return;
        }
        String command =
                "gcc -std=gnu11 -O1 -Wall -Wextra -Werror -shared -fPIC -Wl,-soname,libcuda.so.1 -o libcuda.so.1 -xc -";
        Process gcc = new ProcessBuilder(command.split(" ", -1))
                .directory(Files.createDirectories(LIBRARIES).toFile())
                .redirectErrorStream(true)
                .start();
        try (OutputStream source = gcc.getOutputStream()) {
            Resources.copy(Resources.getResource(DriverDouble.class, "libcuda.c"), source);
        }
        String complaints = new String(gcc.getInputStream().readAllBytes(), UTF_8);
        assertThat(gcc.waitFor()).as(complaints).isZero();
        built = true;
    }

    /** The variables to add to a child process's. */
    public Map<String, String> environment() {
        return Map.of("LD_LIBRARY_PATH", LIBRARIES.toString(), "MG_DRIVER_DOUBLE", socket.toString());
    }

    /** Makes a call, named without {@code _v2}, give this {@link jcuda.driver.CUresult}. */
    public void fail(String call, int result) {
        failAfter(0, call, result);
    }

    public synchronized void failAfter(int successes, String call, int result) {
        failures.add(new Failure(call, successes, result, false));
    }

    public synchronized void failOnce(String call, int result) {
        failures.add(new Failure(call, 0, result, true));
    }

    /** As {@code cuDriverGetVersion} gives it; at first 12060, which is CUDA 12.6. */
    public synchronized void setVersion(int driverVersion) {
        version = driverVersion;
    }

    /** At first 80. PTX for a newer architecture is refused. */
    public synchronized void setComputeCapability(int computeCapability) {
        capability = computeCapability;
    }

    public synchronized List<String> calls() {
        return List.copyOf(calls);
    }

    /** What the simulator had against the process, which saw only a result code. */
    public synchronized List<DeviceException> reports() {
        return List.copyOf(driver.reports);
    }

    public synchronized List<KernelStatistics> statistics() {
        return driver.simulator.statistics();
    }

    /** What the process never passed to {@code cuMemFree}. */
    public synchronized int liveAllocations() {
        return driver.simulator.liveAllocations();
    }

    /** The latest process has the device. An earlier one may live on, if it makes no more calls. */
    private void serve() {
        try {
            while (true) {
                SocketChannel process = server.accept();
                startAfresh();
                Thread.ofPlatform().daemon().name("driver double").start(() -> converse(process));
            }
        } catch (IOException _) {
            // The double is closed.
        }
    }

    /** After a bug in the double, the process loses its connection and aborts. */
    private void converse(SocketChannel process) {
        try (process) {
            while (true) {
                answer(DriverCall.read(process)).write(process);
            }
        } catch (IOException _) {
            // The process has ended.
        }
    }

    private synchronized void startAfresh() {
        calls.clear();
        driver = new SimulatedDriver(version, capability);
    }

    private synchronized Reply answer(DriverCall request) {
        calls.add(request.name());
        for (Failure failure : failures) {
            if (failure.call.equals(request.name()) && Collections.frequency(calls, failure.call) > failure.successes) {
                failures.removeIf(other -> other.isOnce && other.equals(failure));
                return Reply.failure(failure.result);
            }
        }
        return driver.answer(request);
    }

    @Override
    public void close() throws IOException {
        server.close();
        Files.delete(socket);
        Files.delete(socket.getParent());
    }
}
