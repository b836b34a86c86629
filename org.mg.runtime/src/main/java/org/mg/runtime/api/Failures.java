package org.mg.runtime.api;

import java.util.List;
import java.util.function.Supplier;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.dsl.source.DiagnosticException;
import org.mg.gpu.DeviceException;
import org.mg.runtime.RunFailure;

/** Turns the other packages' exceptions into this one's. */
final class Failures {
    private Failures() {}

    static <T> T translated(Supplier<T> work) {
        try {
            return work.get();
        } catch (DiagnosticException e) {
            throw new CompileException(List.of(Diagnostic.of(e.diagnostic())));
        } catch (ToolchainException e) {
            throw new UnavailableException(e);
        } catch (RunFailure e) {
            throw new RunException(e);
        } catch (DeviceException e) {
            throw translated(e);
        }
    }

    static RuntimeException translated(DeviceException e) {
        return e.kind() == DeviceException.Kind.DEVICE_MISSING ? new UnavailableException(e) : new RunException(e);
    }
}
