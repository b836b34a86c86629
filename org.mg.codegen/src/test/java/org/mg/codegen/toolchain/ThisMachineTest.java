package org.mg.codegen.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThisMachineTest {
    private static Properties machine(String os, String architecture) {
        Properties system = new Properties();
        system.setProperty("os.name", os);
        system.setProperty("os.arch", architecture);
        return system;
    }

    @ParameterizedTest
    @CsvSource({
        "Linux,amd64,x86_64-linux",
        "Linux,aarch64,aarch64-linux",
        "Windows Server 2022,amd64,x86_64-windows",
        "Mac OS X,aarch64,aarch64-macos"
    })
    void javasNamesGiveThePlatform(String os, String architecture, String platform) {
        assertThat(ThisMachine.require(machine(os, architecture))).hasToString(platform);
    }

    @Test
    void aMachineOfAnotherPlatformIsNamed() {
        assertThatThrownBy(() -> ThisMachine.require(machine("Mac OS X", "x86_64")))
                .isInstanceOf(ToolchainException.class)
                .hasMessageStartingWith(
                        "this machine is Mac OS X x86_64, and programs compile only on x86_64-linux, aarch64-linux");
    }
}
