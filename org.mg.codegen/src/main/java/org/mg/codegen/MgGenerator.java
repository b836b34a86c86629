package org.mg.codegen;

import java.util.List;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.generator.AbstractGenerator;
import org.eclipse.xtext.generator.GeneratorContext;
import org.eclipse.xtext.generator.IFileSystemAccess2;
import org.eclipse.xtext.generator.IGeneratorContext;
import org.mg.dsl.MgResource;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.util.DeepStack;

/** Xtext's way into the compiler. It writes a file for each stage asked for, and nothing for a source with errors. */
public final class MgGenerator extends AbstractGenerator {
    /** With any other context, the generator writes the LLVM IR and the PTX under the default options. */
    public static final class Request extends GeneratorContext {
        private final List<Stage> stages;
        private final Options options;
        private final Timings timings;
        private final boolean keepsLocations;

        public Request(List<Stage> stages, Options options, Timings timings, boolean keepsLocations) {
            this.keepsLocations = keepsLocations;
            this.stages = List.copyOf(stages);
            this.options = options;
            this.timings = timings;
        }
    }

    @Override
    public void doGenerate(Resource resource, IFileSystemAccess2 files, IGeneratorContext context) {
        CheckedProgram checked = ((MgResource) resource).checked();
        if (checked.hasErrors()) {
            return;
        }
        Request request = context instanceof Request given
                ? given
                : new Request(List.of(Stage.LLVM, Stage.PTX), Options.defaults(), new Timings(), false);
        Pipeline pipeline = new Pipeline(checked, Pipeline.Entries.BOTH, request.options, request.timings);
        for (Stage stage : request.stages) {
            files.generateFile(
                    stage.fileName(checked.file()),
                    DeepStack.call(() ->
                            pipeline.listing(stage, request.keepsLocations).text()));
        }
    }
}
