package org.mg.codegen.toolchain;

import com.google.common.base.Joiner;
import java.util.Properties;
import org.mg.codegen.machine.Platform;

/** Whether compiled code can run here. Checking, formatting and editing work on any machine. */
public final class ThisMachine {
    private ThisMachine() {}

    /** Fails on a machine that is none of the {@link Platform}s, as told by these system properties. */
    public static Platform require(Properties system) {
        return Platform.of(system)
                .orElseThrow(() -> new ToolchainException("this machine is %s %s, and programs compile only on %s"
                        .formatted(
                                system.getProperty("os.name"),
                                system.getProperty("os.arch"),
                                Joiner.on(", ").join(Platform.values()))));
    }
}
