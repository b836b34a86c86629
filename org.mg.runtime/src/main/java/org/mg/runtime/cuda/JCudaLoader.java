package org.mg.runtime.cuda;

import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Optional;
import jcuda.JCudaVersion;
import jcuda.LibUtils;
import jcuda.driver.JCudaDriver;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.dsl.util.Resources;
import org.mg.runtime.library.NativeLibrary;

/**
 * Loads JCuda's native library from a private folder. Left alone, JCuda runs whatever file has the library's name in
 * the temporary folder, which every user can write to.
 */
final class JCudaLoader {
    private static final String TEMPORARY_FOLDER = "java.io.tmpdir";

    private static boolean loaded;

    private JCudaLoader() {}

    static synchronized void load() {
        if (!loaded) {
            String name = LibUtils.createLibraryFileName(
                    LibUtils.createPlatformLibraryName("JCudaDriver-" + JCudaVersion.get()));
            if (JCudaDriver.class.getResource("/lib/" + name) == null) {
                throw CudaErrors.missing("JCuda's " + name + " is not on the class path. Add org.jcuda:jcuda-natives");
            }
            new LibraryBuilder(Optional.of(LibraryCache.ofUser(System.getenv())), Optional.empty())
                    .withPrebuilt(name, Resources.bytes(JCudaDriver.class, "/lib/" + name), JCudaLoader::initialize);
            loaded = true;
        }
    }

    /** JCuda's class loads the library as it is initialised, and only this property can tell it where that is. */
    private static Class<?> initialize(Path library) {
        // A class gets one attempt, so a file that cannot be loaded must show before that.
        new NativeLibrary(library).close();
        String usual = System.setProperty(
                TEMPORARY_FOLDER, library.toAbsolutePath().resolveSibling("").toString());
        try {
            return MethodHandles.lookup().ensureInitialized(JCudaDriver.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        } finally {
            System.setProperty(TEMPORARY_FOLDER, usual);
        }
    }
}
