package org.mg.tests.cuda;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.cuda.CudaDevice;

/** A process that uses every part of {@link CudaDevice}, and prints its results or its failure. */
final class CudaClient {
    private static final String PTX = """
            .version 7.0
            .target sm_80
            .address_size 64
            .visible .entry scale(.param .u32 count, .param .u64 values, .param .f64 factor) {
              .reg .pred %p;
              .reg .b32 %r<3>;
              .reg .b64 %address;
              .reg .f64 %x, %y;
              mov.u32 %r0, %ctaid.y;
              mov.u32 %r1, %tid.z;
              mad.lo.u32 %r0, %r0, 3, %r1;
              ld.param.u32 %r2, [count];
              setp.ge.u32 %p, %r0, %r2;
              @%p ret;
              ld.param.u64 %address, [values];
              mad.wide.u32 %address, %r0, 8, %address;
              ld.global.f64 %x, [%address];
              ld.param.f64 %y, [factor];
              mul.f64 %x, %x, %y;
              st.global.f64 [%address], %x;
            }
            """;

    private CudaClient() {}

    /** The argument is the number of elements to scale, of the five that there are. */
    public static void main(String[] arguments) throws InterruptedException {
        try (GpuDevice device = CudaDevice.open();
                Arena arena = Arena.ofConfined()) {
            System.out.println("sm_" + device.computeCapability());
            device.free(device.allocate(0));
            long values = device.allocate(40);
            device.copyToDevice(values, MemorySegment.ofArray(new double[] {1, 2, 3}));
            device.copyToDevice(values + 24, arena.allocateFrom(JAVA_DOUBLE, 4, 5));
            MemorySegment parameters = arena.allocateFrom(
                    JAVA_LONG,
                    arena.allocateFrom(JAVA_INT, Integer.parseInt(arguments[0])).address(),
                    arena.allocateFrom(JAVA_LONG, values).address(),
                    arena.allocateFrom(JAVA_DOUBLE, 1.5).address());
            device.load(PTX)
                    .kernel("scale")
                    .launch(new Dim3(1, 2, 1), new Dim3(1, 1, 3), MemorySegment.ofAddress(parameters.address()));
            device.synchronize();
            device.copyWithinDevice(values, values + 24, 8);
            double[] results = new double[5];
            device.copyFromDevice(MemorySegment.ofArray(results), values);
            System.out.println(Arrays.toString(results));
            // Another thread has no current context.
            Thread.ofPlatform()
                    .uncaughtExceptionHandler((_, e) -> print((DeviceException) e))
                    .start(() -> device.free(values))
                    .join();
        } catch (DeviceException e) {
            print(e);
        }
    }

    private static void print(DeviceException failure) {
        System.out.println(failure.kind() + ": " + failure.getMessage());
    }
}
