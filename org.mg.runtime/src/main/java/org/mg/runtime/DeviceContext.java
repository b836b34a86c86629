package org.mg.runtime;

import java.lang.foreign.Arena;
import java.util.function.LongToIntFunction;
import org.mg.codegen.backend.host.CallerEntries;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.library.NativeLibrary;

/**
 * The context for defs that run on a GPU. All calls share it, so that constants and pooled memory stay on the device.
 * After a failure the next call gets a new one.
 */
final class DeviceContext implements Contexts {
    private final Arena memory = Arena.ofShared();
    private final NativeLibrary library;
    private final CpuContexts onHost;
    private final GpuDevice device;
    private final DeviceDriver driver;
    private final long functions;
    private boolean hasKernels;
    private long context;

    DeviceContext(NativeLibrary library, CpuContexts onHost, GpuDevice device) {
        this.library = library;
        this.onHost = onHost;
        this.device = device;
        this.driver = new DeviceDriver(device);
        this.functions = driver.allocateIn(memory);
    }

    @Override
    public void run(LongToIntFunction call) {
        if (context == 0) {
            context = onHost.acquire();
            require(library.call("mgrt_attach", context, functions));
        }
        if (!hasKernels) {
            require(library.call(CallerEntries.LOAD_KERNELS, context));
            hasKernels = true;
        }
        require(call.applyAsInt(context));
    }

    private void require(long status) {
        if ((int) status != 0) {
            try {
                throw driver.explain(onHost.error(context));
            } finally {
                discard();
            }
        }
    }

    /** Frees all that the context has, on the device too. */
    private void discard() {
        if (context != 0) {
            library.call("mgrt_detach", context);
            onHost.release(context);
            context = 0;
            driver.reset();
        }
    }

    @Override
    public boolean callsBack() {
        return true;
    }

    @Override
    public void close() {
        try (memory;
                onHost;
                device) {
            discard();
        }
    }
}
