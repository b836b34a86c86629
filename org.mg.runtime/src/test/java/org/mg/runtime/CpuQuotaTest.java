package org.mg.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The C runtime's reading of cgroups, on files that are laid out as Linux does it. */
class CpuQuotaTest {
    private static final long NONE = Long.MAX_VALUE;

    @TempDir
    Path folder;

    private void write(String file, String line) throws IOException {
        Files.createDirectories(folder.resolve(file).resolveSibling(""));
        Files.writeString(folder.resolve(file), line + "\n");
    }

    private void limitV1(String group, long microseconds) throws IOException {
        write(group + "/cpu.cfs_quota_us", "" + microseconds);
        write(group + "/cpu.cfs_period_us", "50000");
    }

    /** In the mounts, {@code @} stands for the folder. */
    private long quota(String groups, String mounts) throws IOException {
        write("cgroup", groups);
        write("mountinfo", "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n" + mounts.replace("@", folder.toString()));
        return quota();
    }

    private long quota() {
        try (Arena arena = Arena.ofConfined()) {
            return RuntimeHarness.LIBRARY.call(
                    "mgrt_cpu_quota", arena.allocateFrom(folder.toString()).address());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "max 100000,    200000 100000, 2",
        "max 100000,    150000 100000, 2",
        "max 100000,    1000 100000,   1",
        "300000 100000, max 100000,    3",
        "300000 100000, 80000 10000,   3",
        "800000 100000, 40000 10000,   4",
        "max 100000,    max 100000,    " + NONE
    })
    void inVersion2TheTightestOfAGroupAndThoseAboveItCounts(String above, String own, long cpus) throws IOException {
        write("v2/jobs/cpu.max", above);
        write("v2/jobs/7/step:1/cpu.max", own);
        write("v2/jobs/8/cpu.max", "1000 100000");
        assertThat(quota("0::/jobs/7/step:1", "30 22 0:26 / @/v2 rw shared:4 - cgroup2 cgroup2 rw,nsdelegate"))
                .isEqualTo(cpus);
    }

    @Test
    void inVersion1OnlyTheCpuControllerCounts() throws IOException {
        limitV1("cpu", -1);
        limitV1("cpu/jobs", 150_000);
        limitV1("cpu/jobs/7", -1);
        limitV1("cpu/other", 1000);
        limitV1("cpuset/jobs/7", 1000);
        assertThat(quota("3:cpuset:/other\n2:cpuacct,cpu:/jobs/7\n0::/", """
                31 22 0:27 / @/cpuset rw - cgroup cgroup rw,cpuset
                32 22 0:28 / @/cpu rw - cgroup cgroup rw,cpuacct,cpu
                33 22 0:29 / @/unified rw - cgroup2 cgroup2 rw""")).isEqualTo(3);
    }

    @Test
    void aContainerSeesItsOwnGroupAtTheMountPoint() throws IOException {
        limitV1("my cpu", 250_000);
        limitV1("my cpu/inner", 200_000);
        String mount = "32 22 0:28 /pods/a\\134x2db @/my\\040cpu ro - cgroup cgroup rw,cpu";
        assertThat(quota("2:cpu:/pods/a\\x2db", mount)).isEqualTo(5);
        assertThat(quota("2:cpu:/pods/a\\x2db/inner", mount)).isEqualTo(4);
        assertThat(quota("2:cpu:/pods/a\\x2dbc", mount)).isEqualTo(NONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0:", "0::/"})
    void whatIsMissingOrMalformedIsNoQuota(String groups) throws IOException {
        assertThat(quota()).isEqualTo(NONE);
        write("v2/cpu.max", "100000 0");
        assertThat(quota(groups, " - cgroup2 \n30 22 0:26 / @/v2 rw - cgroup2 cgroup2 rw"))
                .isEqualTo(NONE);
    }
}
