package org.mg.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A step in building {@code mgc.jar}: gives stack maps to its classes that are older than Java 6, such as ANTLR's and
 * picocli's. The JVM's start-up cache leaves out such a class and its subclasses, so every run would verify them again.
 */
final class UpgradeClasses {
    private static final ClassTransform UPGRADE = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((upgraded, element) -> upgraded.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_6_VERSION, 0) : element));

    private UpgradeClasses() {}

    public static void main(String[] arguments) throws IOException {
        Path jar = Path.of(arguments[0]);
        try (FileSystem contents = FileSystems.newFileSystem(jar);
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()});
                Stream<Path> files = Files.walk(contents.getPath("/"))) {
            ClassFile format = ClassFile.of(
                    ClassFile.ClassHierarchyResolverOption.of(
                            ClassHierarchyResolver.ofResourceParsing(loader).cached()),
                    ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassModel old = format.parse(file);
                if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    try {
                        Files.write(file, format.transformClass(old, UPGRADE));
                    } catch (IllegalArgumentException _) {
                        // It has subroutines, or uses a library that the jar lacks. As it is, it only loads more
                        // slowly.
                    }
                }
            }
        }
    }
}
