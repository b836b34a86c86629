package org.mg.spark;

import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Spark's standalone master and two workers, as processes on loopback. None has LLVM. */
final class Cluster implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int WORKERS = 2;

    private final Path home;
    private final List<Process> processes = new ArrayList<>();
    private final String master;
    private final SparkSession session;

    /** @param jitFlags for the executors */
    Cluster(Path home, String jitFlags) throws IOException {
        this.home = home;
        Map<Boolean, List<Path>> classPath = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(entry -> !entry.getFileName().toString().startsWith("llvm-"))
                .collect(Collectors.partitioningBy(Files::isRegularFile));
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (Path jar : classPath.get(true)) {
            Files.createSymbolicLink(
                    jars.resolve(
                            jar.toString().hashCode() + "-" + jar.getFileName().toString()),
                    jar);
        }
        Files.createFile(home.resolve("RELEASE"));
        String folders =
                classPath.get(false).stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));

        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST))) {
            port = free.getLocalPort();
        }
        master = "spark://" + HOST + ":" + port;
        try {
            start("master.Master", "--port", Integer.toString(port));
            for (int i = 0; i < WORKERS; i++) {
                start(
                        "worker.Worker",
                        "--cores",
                        "1",
                        "--memory",
                        "2g",
                        "--work-dir",
                        home.resolve("work" + i).toString(),
                        master);
            }
            awaitMaster(port);
            session = builder(home)
                    .master(master)
                    .config("spark.executor.memory", "1g")
                    .config("spark.executor.extraClassPath", folders)
                    .config("spark.executor.extraJavaOptions", "-XX:+UseSerialGC " + jitFlags)
                    .config("spark.cores.max", WORKERS)
                    .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                    .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
                    .getOrCreate();
        } catch (IOException | RuntimeException e) {
            stopProcesses();
            throw e;
        }
    }

    static SparkSession.Builder builder(Path folder) {
        return SparkSession.builder()
                .appName("test")
                .config("spark.driver.host", HOST)
                .config("spark.ui.enabled", false)
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
    }

    private void start(String daemon, String... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home.resolve("jars") + File.separator + "*",
                "org.apache.spark.deploy." + daemon,
                "--host",
                HOST,
                "--webui-port",
                "0");
        command.command().addAll(List.of(arguments));
        command.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", HOST,
                        "SPARK_LOCAL_DIRS", home.resolve("local").toString(),
                        "JAVA_HOME", System.getProperty("java.home")));
        processes.add(command.redirectErrorStream(true)
                .redirectOutput(
                        home.resolve("daemon" + processes.size() + ".log").toFile())
                .start());
    }

    private void awaitMaster(int port) throws IOException {
        while (true) {
            try (Socket _ = new Socket(InetAddress.ofLiteral(HOST), port)) {
                return;
            } catch (ConnectException notYet) {
                if (!processes.getFirst().isAlive()) {
                    throw new IOException(Files.readString(home.resolve("daemon0.log")), notYet);
                }
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    SparkSession session() {
        return session;
    }

    /** That of the first worker. */
    ProcessHandle executor() {
        return processes.get(1).children().findFirst().orElseThrow();
    }

    @Override
    public void close() {
        try {
            session.stop();
        } finally {
            stopProcesses();
        }
    }

    private void stopProcesses() {
        List<ProcessHandle> all = processes.stream()
                .flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
    }
}
