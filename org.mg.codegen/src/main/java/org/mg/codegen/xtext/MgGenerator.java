package org.mg.codegen.xtext;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.generator.AbstractGenerator;
import org.eclipse.xtext.generator.IFileSystemAccess2;
import org.eclipse.xtext.generator.IGeneratorContext;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Listings;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.dsl.MgResource;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.util.DeepStack;

/** Writes a source's LLVM IR and PTX: both or neither. A source with errors is skipped, as the validator reports those. */
final class MgGenerator extends AbstractGenerator {
    @Override
    public void doGenerate(Resource resource, IFileSystemAccess2 files, IGeneratorContext context) {
        CheckedProgram program = ((MgResource) resource).check();
        if (!program.hasErrors()) {
            String folder = folderInOutput(resource.getURI(), files);
            compile(program)
                    .forEach((stage, text) -> files.generateFile(folder + stage.fileName(program.file()), text));
        }
    }

    /** A generator can report a failure only by throwing, so the message names the source. */
    private static Map<Stage, String> compile(CheckedProgram program) {
        try {
            Listings listings = new Pipeline(program, Entries.BOTH, Options.defaults()).listings();
            return DeepStack.call(() -> Maps.toMap(List.of(Stage.LLVM, Stage.PTX), listings::text));
        } catch (LimitException e) {
            throw new IllegalStateException(e.diagnostic().span() + ": " + e.getMessage(), e);
        } catch (ToolchainException e) {
            throw new IllegalStateException("cannot compile " + program.file() + ": " + e.getMessage(), e);
        }
    }

    /**
     * The source's folder as seen from beside the output folder, so that no two sources share an output:
     * {@code models/net.mg} gives {@code src-gen/models/net.ll}, and {@code ../net.mg} gives {@code src-gen/__/net.ll}.
     */
    private static String folderInOutput(URI source, IFileSystemAccess2 files) {
        Path besideOutput = path(files.getURI("any")).resolve("../..").normalize();
        return Streams.stream(besideOutput.relativize(path(source).resolveSibling("")))
                .map(Path::toString)
                .filter(name -> !name.isEmpty())
                .map(name -> name.equals("..") ? "__/" : name + "/")
                .collect(joining());
    }

    private static Path path(URI uri) {
        return MgResource.localPath(uri).orElseGet(() -> Path.of("/", uri.segments()));
    }
}
