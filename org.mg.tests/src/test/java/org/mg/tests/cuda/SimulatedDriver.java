package org.mg.tests.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;

import com.google.common.primitives.Shorts;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jcuda.driver.CUresult;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.simulator.SimulatedKernel;
import org.mg.simulator.Simulator;
import org.mg.tests.cuda.DriverCall.Reply;

/** The driver as one process sees it. As on a GPU, a kernel's fault fails every later call, but not its own launch. */
final class SimulatedDriver {
    private static final Pattern TARGET = Pattern.compile("\\.target\\s+sm_(\\d+)");

    final Simulator simulator = new Simulator();

    /** What the simulator reported, of which the process gets only a code. */
    final List<DeviceException> reports = new ArrayList<>();

    private final int version;
    private final int capability;
    private final List<Simulator.SimulatedModule> modules = new ArrayList<>();
    private final List<SimulatedKernel> kernels = new ArrayList<>();
    private boolean initialised;
    private int retained;
    private int stickyError;

    SimulatedDriver(int version, int capability) {
        this.version = version;
        this.capability = capability;
    }

    Reply answer(DriverCall request) {
        String errorName = CUresult.stringFor((int) request.argument(0));
        return switch (request.name()) {
            case "cuDriverGetVersion" -> Reply.of(version);
            case "cuGetErrorName" -> request.answer(0, errorName);
            case "cuGetErrorString" ->
                request.answer(
                        0,
                        errorName.replace("CUDA_ERROR_", "").replace('_', ' ').toLowerCase(Locale.ROOT));
            case "cuInit" -> {
                initialised = true;
                yield Reply.SUCCESS;
            }
            default -> initialised ? onDevice(request) : Reply.failure(CUresult.CUDA_ERROR_NOT_INITIALIZED);
        };
    }

    private Reply onDevice(DriverCall request) {
        return switch (request.name()) {
            case "cuDeviceGetCount" -> Reply.of(1);
            case "cuDeviceGet" ->
                request.argument(0) == 0 ? Reply.of(0) : Reply.failure(CUresult.CUDA_ERROR_INVALID_DEVICE);
            case "cuDeviceGetName" -> request.answer(0, "Simulated GPU");
            case "cuDeviceGetAttribute" ->
                switch ((int) request.argument(0)) {
                    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR -> Reply.of(capability / 10);
                    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR -> Reply.of(capability % 10);
                    default -> Reply.failure(CUresult.CUDA_ERROR_INVALID_VALUE);
                };
            case "cuDevicePrimaryCtxRetain" -> Reply.of(++retained);
            case "cuDevicePrimaryCtxRelease" ->
                retained == 0 ? Reply.failure(CUresult.CUDA_ERROR_INVALID_CONTEXT) : Reply.of(--retained);
            case "cuCtxSetCurrent" -> Reply.SUCCESS;
            default -> {
                int error = retained == 0 ? CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED : stickyError;
                try {
                    yield error == 0 ? inContext(request) : Reply.failure(error);
                } catch (DeviceException e) {
                    reports.add(e);
                    yield failure(request, e);
                }
            }
        };
    }

    private Reply inContext(DriverCall request) {
        long first = request.argument(0);
        switch (request.name()) {
            case "cuMemAlloc" -> {
                return first == 0
                        ? Reply.failure(CUresult.CUDA_ERROR_INVALID_VALUE)
                        : Reply.of(simulator.allocate(first));
            }
            case "cuMemcpyDtoH" -> {
                MemorySegment bytes = MemorySegment.ofArray(new byte[Math.toIntExact(request.argument(1))]);
                simulator.copyFromDevice(bytes, first);
                return new Reply(0, 0, bytes);
            }
            case "cuModuleLoadData", "cuModuleLoadDataEx" -> {
                return load(request.text());
            }
            case "cuModuleGetFunction" -> {
                SimulatedKernel kernel = modules.get((int) first - 1).kernel(request.text());
                kernels.add(kernel);
                return new Reply(
                        0, kernels.size() - 1L, MemorySegment.ofArray(Shorts.toArray(kernel.parameterSizes())));
            }
            case "cuMemFree" -> simulator.free(first);
            case "cuMemcpyHtoD" -> simulator.copyToDevice(first, request.bytes());
            case "cuMemcpyDtoD" -> simulator.copyWithinDevice(first, request.argument(1), request.argument(2));
            case "cuLaunchKernel" -> launch(kernels.get((int) first), request);
            case "cuCtxSynchronize", "cuModuleUnload" -> {}
            default -> throw new IllegalArgumentException("unknown call " + request.name());
        }
        return Reply.SUCCESS;
    }

    private Reply load(String ptx) {
        Matcher target = TARGET.matcher(ptx);
        if (target.find() && Integer.parseInt(target.group(1)) > capability) {
            throw DeviceException.refused("the PTX is for sm_" + target.group(1) + ", and the GPU is sm_" + capability);
        }
        modules.add(simulator.load(ptx));
        return Reply.of(modules.size());
    }

    private static void launch(SimulatedKernel kernel, DriverCall request) {
        try (Arena arena = Arena.ofConfined()) {
            List<Integer> sizes = kernel.parameterSizes();
            MemorySegment values = arena.allocate(request.bytes().byteSize()).copyFrom(request.bytes());
            MemorySegment pointers = arena.allocate(ADDRESS, sizes.size());
            for (int index = 0; index < sizes.size(); index++) {
                pointers.setAtIndex(ADDRESS, index, values);
                values = values.asSlice(sizes.get(index));
            }
            kernel.launch(extents(request, 1), extents(request, 4), pointers);
        }
    }

    private static Dim3 extents(DriverCall request, int x) {
        return new Dim3((int) request.argument(x), (int) request.argument(x + 1), (int) request.argument(x + 2));
    }

    private Reply failure(DriverCall request, DeviceException report) {
        if (report.fault().isPresent()) {
            stickyError = switch (report.fault().get().cause()) {
                case OUT_OF_BOUNDS, USE_AFTER_FREE -> CUresult.CUDA_ERROR_ILLEGAL_ADDRESS;
                case MISALIGNED -> CUresult.CUDA_ERROR_MISALIGNED_ADDRESS;
                default -> CUresult.CUDA_ERROR_LAUNCH_FAILED;
            };
            return Reply.SUCCESS;
        }
        if (report.kind() == DeviceException.Kind.OUT_OF_MEMORY) {
            return Reply.failure(CUresult.CUDA_ERROR_OUT_OF_MEMORY);
        }
        return switch (request.name()) {
            case "cuModuleLoadData", "cuModuleLoadDataEx" ->
                request.answer(CUresult.CUDA_ERROR_INVALID_PTX, report.getMessage());
            case "cuModuleGetFunction" -> Reply.failure(CUresult.CUDA_ERROR_NOT_FOUND);
            default -> Reply.failure(CUresult.CUDA_ERROR_INVALID_VALUE);
        };
    }
}
