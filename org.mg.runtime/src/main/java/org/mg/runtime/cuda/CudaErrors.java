package org.mg.runtime.cuda;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jcuda.driver.CUresult;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.util.Resources;
import org.mg.gpu.DeviceException;
import org.mg.gpu.DeviceException.Kind;

/** Turns the driver's error codes into messages that say what to do, by the C runtime's {@code cuda_errors.inc}. */
final class CudaErrors {
    private static final String OR_SIMULATE = ", or run with --device sim, which needs no GPU";

    /** The table's code for a failure of {@code cuInit} that no other row explains. */
    private static final int CANNOT_START = -1;

    /** The table's code for a lack of memory before the program has asked for any. */
    private static final int TOO_FULL = -2;

    private static final Pattern ROW =
            Pattern.compile("ROW\\((\\w+),\\s*\"(.*?)\",\\s*\"(.*?)\",\\s*\"(.*?)\",([-\\d,\\s]+)\\)");

    private record Explanation(Kind kind, String problem, String remedy) {}

    private CudaErrors() {}

    static DeviceException missing(String problemAndRemedy) {
        return new DeviceException(Kind.DEVICE_MISSING, problemAndRemedy + OR_SIMULATE);
    }

    static void check(String call, int result) {
        if (result != CUresult.CUDA_SUCCESS) {
            throw failure(call, result);
        }
    }

    static DeviceException failure(String call, int result) {
        Map<Integer, Explanation> table = readTable();
        boolean isTooFull = result == CUresult.CUDA_ERROR_OUT_OF_MEMORY && call.equals("cuDevicePrimaryCtxRetain");
        Explanation known = table.getOrDefault(
                isTooFull ? TOO_FULL : result, call.equals("cuInit") ? table.get(CANNOT_START) : null);
        String detail = call + " gave " + name(result);
        if (known == null) {
            return DeviceException.refused("the NVIDIA driver refused: " + detail);
        }
        String message = known.problem + " (" + detail + "). " + known.remedy;
        return known.kind == Kind.DEVICE_MISSING ? missing(message) : new DeviceException(known.kind, message);
    }

    private static Map<Integer, Explanation> readTable() {
        Map<Integer, Explanation> table = new HashMap<>();
        Matcher row = ROW.matcher(Resources.text(LibrarySource.class, "cuda_errors.inc"));
        while (row.find()) {
            String remedy = row.group(row.group(4).isEmpty() ? 3 : 4);
            Explanation explanation = new Explanation(Kind.valueOf(row.group(1)), row.group(2), remedy);
            for (String code : row.group(5).split(",", -1)) {
                table.put(Integer.valueOf(code.strip()), explanation);
            }
        }
        return table;
    }

    private static String name(int result) {
        String name = CUresult.stringFor(result);
        return name.startsWith("CUDA_") ? name : "error " + result;
    }
}
