package org.mg.codegen.toolchain;

import java.util.Locale;
import java.util.Properties;
import org.mg.dsl.util.Resources;

/** The platform of the C runtime and of LLVM's tools, which the root pom chooses. */
public final class Platform {
    static final String NAME = Resources.text(Platform.class, "platform.txt");

    private Platform() {}

    /** Fails on a machine of another kind, as told by these system properties. */
    public static void require(Properties system) {
        String machine = system.getProperty("os.name") + " " + system.getProperty("os.arch");
        if (!machine.toLowerCase(Locale.ROOT)
                .replace(' ', '-')
                .replace("amd64", "x86_64")
                .equals(NAME)) {
            throw new ToolchainException("this machine is " + machine + ", and the compiler is built for " + NAME);
        }
    }
}
