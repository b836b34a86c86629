package org.mg.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static org.mg.runtime.cuda.CudaErrors.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.mg.codegen.ir.Kernel;
import org.mg.gpu.DeviceException;
import org.mg.gpu.GpuDevice;

/** The first GPU that the NVIDIA driver shows, through JCuda and in the GPU's primary context. */
public final class CudaDevice implements GpuDevice {
    private static final int OLDEST_CAPABILITY = 70;
    private static final int LOG_BYTES = 4096;

    private final CUdevice device = new CUdevice();
    private final CUcontext context = new CUcontext();
    private final List<CUmodule> modules = new ArrayList<>();
    private final int computeCapability;
    private boolean failed;
    private boolean closed;

    /** JCuda keeps the address of an allocation to itself and its subclasses. */
    private static final class Allocation extends CUdeviceptr {
        long address() {
            return getNativePointer();
        }
    }

    private CudaDevice() {
        check("cuDeviceGet", JCudaDriver.cuDeviceGet(device, 0));
        int major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
        computeCapability = 10 * major + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
        if (computeCapability < OLDEST_CAPABILITY) {
            throw CudaErrors.missing("the GPU is too old: it is sm_" + computeCapability + ", and the kernels need sm_"
                    + OLDEST_CAPABILITY + ". Choose another with CUDA_VISIBLE_DEVICES");
        }
        check("cuDevicePrimaryCtxRetain", JCudaDriver.cuDevicePrimaryCtxRetain(context, device));
    }

    /** Fails as {@link DeviceException.Kind#DEVICE_MISSING} if there is no GPU or no driver that will do. */
    public static CudaDevice open() {
        CudaDriver.start();
        return new CudaDevice();
    }

    /** The newest CUDA that the driver of an opened device knows, such as {@code 12.6}. */
    public static String driverRelease() {
        return CudaDriver.release(CudaDriver.version());
    }

    private int attribute(int which) {
        int[] value = {0};
        check("cuDeviceGetAttribute", JCudaDriver.cuDeviceGetAttribute(value, which, device));
        return value[0];
    }

    @Override
    public int computeCapability() {
        return computeCapability;
    }

    @Override
    public long allocate(long bytes) {
        Allocation allocation = new Allocation();
        if (bytes != 0) {
            call(
                    "cuMemAlloc of " + Long.toUnsignedString(bytes) + " bytes",
                    () -> JCudaDriver.cuMemAlloc(allocation, bytes));
        }
        return allocation.address();
    }

    @Override
    public void free(long address) {
        if (address != 0) {
            call("cuMemFree", () -> JCudaDriver.cuMemFree(onDevice(address)));
        }
    }

    @Override
    public void copyToDevice(long destination, MemorySegment source) {
        long bytes = source.byteSize();
        if (!source.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                copyToDevice(destination, arena.allocateFrom(JAVA_BYTE, source, JAVA_BYTE, 0, bytes));
            }
        } else if (bytes != 0) {
            callWith(source, "cuMemcpyHtoD", from -> JCudaDriver.cuMemcpyHtoD(onDevice(destination), from, bytes));
        }
    }

    @Override
    public void copyFromDevice(MemorySegment destination, long source) {
        long bytes = destination.byteSize();
        if (!destination.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment staged = arena.allocate(bytes);
                copyFromDevice(staged, source);
                destination.copyFrom(staged);
            }
        } else if (bytes != 0) {
            callWith(destination, "cuMemcpyDtoH", to -> JCudaDriver.cuMemcpyDtoH(to, onDevice(source), bytes));
        }
    }

    @Override
    public void copyWithinDevice(long destination, long source, long bytes) {
        if (bytes != 0) {
            call("cuMemcpyDtoD", () -> JCudaDriver.cuMemcpyDtoD(onDevice(destination), onDevice(source), bytes));
        }
    }

    @Override
    public LoadedModule load(String ptx) {
        CUmodule module = new CUmodule();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocateFrom(ptx);
            MemorySegment log = arena.allocate(LOG_BYTES + 1);
            int[] options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
            Pointer values = onHost(arena.allocateFrom(JAVA_LONG, log.address(), LOG_BYTES));
            try {
                call(
                        "cuModuleLoadDataEx",
                        () -> JCudaDriver.cuModuleLoadDataEx(module, onHost(text), options.length, options, values));
            } catch (DeviceException e) {
                throw new DeviceException(e.kind(), (e.getMessage() + "\n" + log.getString(0)).strip());
            }
        }
        modules.add(module);
        return name -> kernel(module, name);
    }

    private Kernel kernel(CUmodule module, String name) {
        CUfunction function = new CUfunction();
        call("cuModuleGetFunction of " + name, () -> JCudaDriver.cuModuleGetFunction(function, module, name));
        String launch = "cuLaunchKernel of " + name;
        return (grid, block, parameters) -> callWith(
                parameters,
                launch,
                pointers -> JCudaDriver.cuLaunchKernel(
                        function, grid.x(), grid.y(), grid.z(), block.x(), block.y(), block.z(), 0, null, pointers,
                        null));
    }

    @Override
    public void synchronize() {
        call("cuCtxSynchronize", JCudaDriver::cuCtxSynchronize);
    }

    /** After a kernel's fault every driver call fails with the same error, which is not reported again here. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            // The context is shared with the rest of the process, and may outlive this device.
            int unloaded = modules.stream()
                    .mapToInt(module -> JCudaDriver.cuCtxSetCurrent(context) == CUresult.CUDA_SUCCESS
                            ? JCudaDriver.cuModuleUnload(module)
                            : CUresult.CUDA_ERROR_INVALID_CONTEXT)
                    .max()
                    .orElse(CUresult.CUDA_SUCCESS);
            int result = JCudaDriver.cuDevicePrimaryCtxRelease(device);
            check("cuModuleUnload", failed ? CUresult.CUDA_SUCCESS : unloaded);
            check("cuDevicePrimaryCtxRelease", failed ? CUresult.CUDA_SUCCESS : result);
        }
    }

    /** A context is current for one thread, and the caller may be any. */
    private void call(String name, IntSupplier call) {
        try {
            check("cuCtxSetCurrent", JCudaDriver.cuCtxSetCurrent(context));
            check(name, call.getAsInt());
        } catch (DeviceException e) {
            failed = true;
            throw e;
        }
    }

    /** JCuda gets a bare address, which would not keep the memory from being collected. */
    private void callWith(MemorySegment memory, String name, ToIntFunction<Pointer> call) {
        try {
            call(name, () -> call.applyAsInt(onHost(memory)));
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    private static CUdeviceptr onDevice(long address) {
        return new CUdeviceptr().withByteOffset(address);
    }

    private static Pointer onHost(MemorySegment memory) {
        return new Pointer().withByteOffset(memory.address());
    }
}
