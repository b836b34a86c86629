package org.mg.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.support.Run;

/** How {@code jvm.sh} starts Java, seen through stand-ins for java and rerun that print their arguments. */
class LauncherTest {
    private static final String LAUNCH = "set -eu; mgc_java=./java mgc_lib=. mgc_llvm=.; . \"$0\"; exec_mgc \"$@\"";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run,a.mg                          | ./rerun | false
            run,reference.mg                  | ./rerun | false
            run,my sim of lsp .mg             | ./rerun | false
            run,--,--device=sim               | ./rerun | false
            run,--device=sim,--device,cpu,sim | ./rerun | false
            run,a.mg,--device,sim             | ./rerun | true
            --debug,run,--device=SIM,a.mg     | ./rerun | true
            run,--device,Reference,a.mg       | ./rerun | true
            lsp                               | ./java  | true
            check,lsp,run                     | ./java  | false
            --version                         | ./java  | false
            """)
    void onlyTheCommandAndTheDeviceDecide(String arguments, String program, boolean fullJit, @TempDir Path folder)
            throws Exception {
        for (String name : List.of("java", "rerun")) {
            Files.setPosixFilePermissions(
                    Files.writeString(folder.resolve(name), "#!/bin/sh\nprintf '%s\\n' \"$0\" \"$@\"\n"),
                    PosixFilePermissions.fromString("rwx------"));
        }
        String[] given = arguments.split(",", -1);
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", LAUNCH, Run.CHECKOUT + "/releng/dist/jvm.sh");
        shell.directory(folder.toFile()).redirectErrorStream(true).command().addAll(List.of(given));
        List<String> started = new String(shell.start().getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();

        assertThat(started).startsWith(program).endsWith(given);
        assertThat(started.contains("-XX:TieredStopAtLevel=1")).isNotEqualTo(fullJit);
    }
}
