package org.mg.dsl.data;

import com.google.common.io.Files;
import java.util.Locale;

/** What a data file is, by the ending of its name. */
public enum Format {
    NPY,
    NPZ,
    SAFETENSORS,
    PARQUET,
    /** Any ending that is not known. The contents decide the rest. */
    TEXT,
    /** Python's, which can run any code when it is read. */
    PICKLE,
    /** A binary format that is not read. */
    FOREIGN;

    public static Format of(String path) {
        return switch (ending(path)) {
            case "npy" -> NPY;
            case "npz" -> NPZ;
            case "safetensors" -> SAFETENSORS;
            case "parquet", "pq" -> PARQUET;
            case "pt", "pth", "ckpt", "pkl", "pickle" -> PICKLE;
            case "xlsx",
                    "xls",
                    "ods",
                    "h5",
                    "hdf5",
                    "mat",
                    "feather",
                    "arrow",
                    "zip",
                    "bz2",
                    "xz",
                    "zst",
                    "rds",
                    "rdata",
                    "sav",
                    "dta" -> FOREIGN;
            default -> TEXT;
        };
    }

    /** In lower case, and without the dot. */
    public static String ending(String path) {
        return Files.getFileExtension(path).toLowerCase(Locale.ROOT);
    }

    /** Whether it holds tensors by name. */
    public boolean isArchive() {
        return this == NPZ || this == SAFETENSORS;
    }
}
