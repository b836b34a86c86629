/* What the error codes of NVIDIA's driver mean for a user. cuda_api.c includes this table for executables, and
 * CudaErrors.java reads it for mgc and the Java API. The numbers are those of CUresult.
 *
 * ROW(kind, problem, remedy, another remedy for mgc and the Java API or "", codes...) */
ROW(DEVICE_MISSING, "the NVIDIA driver finds no GPU", "Check nvidia-smi and CUDA_VISIBLE_DEVICES", "", 100, 101)
ROW(DEVICE_MISSING, "libcuda.so.1 is only the toolkit's stub", "Take its folder off LD_LIBRARY_PATH", "", 34)
ROW(DEVICE_MISSING, "libcuda.so.1 does not match the loaded NVIDIA driver",
    "Restart the machine or reinstall the driver", "", 803, 804)
ROW(DEVICE_MISSING, "the machine is not ready for CUDA",
    "Start the driver's daemons, such as nvidia-fabricmanager where GPUs share an NVSwitch", "", 802)
ROW(DEVICE_MISSING, "the GPU is taken", "Wait for the program that nvidia-smi shows", "", 46)
ROW(DEVICE_MISSING, "the NVIDIA driver is too old for this PTX", "Update the driver", "", 222)
ROW(DEVICE_MISSING, "the NVIDIA driver lacks its PTX compiler", "Install libnvidia-ptxjitcompiler", "", 221)
ROW(OUT_OF_MEMORY, "the GPU is out of memory", "Use smaller tensors, or stop other programs that nvidia-smi shows",
    "Use smaller tensors, stop other programs that nvidia-smi shows, or run with --device cpu", 2)
ROW(KERNEL_FAULT, "a kernel failed", "Run its source with mgc run --device sim to see where",
    "CUDA is unusable until this process ends. Run with --device sim to see where", 700, 710, 714, 715, 716, 717, 718, 719)
ROW(KERNEL_FAULT, "the driver stopped a slow kernel", "Use a GPU that drives no display",
    "CUDA is unusable until this process ends. Use a GPU that drives no display", 702)
/* For code 2, if cuDevicePrimaryCtxRetain gave it. */
ROW(DEVICE_MISSING, "the GPU is too full to start on", "Stop other programs that nvidia-smi shows", "", -2)
/* For any other code, if cuInit gave it. */
ROW(DEVICE_MISSING, "the NVIDIA driver cannot start", "Check nvidia-smi", "", -1)
