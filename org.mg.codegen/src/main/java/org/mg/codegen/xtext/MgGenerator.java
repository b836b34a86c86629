package org.mg.codegen.xtext;

import java.util.List;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.generator.AbstractGenerator;
import org.eclipse.xtext.generator.IFileSystemAccess2;
import org.eclipse.xtext.generator.IGeneratorContext;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Listings;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.dsl.MgResource;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.util.DeepStack;

/** Xtext's way into the compiler. It writes a source's LLVM IR and PTX, and nothing for a source with errors. */
public final class MgGenerator extends AbstractGenerator {
    @Override
    public void doGenerate(Resource resource, IFileSystemAccess2 files, IGeneratorContext context) {
        CheckedProgram checked = ((MgResource) resource).checked();
        if (checked.hasErrors()) {
            return;
        }
        Listings listings = new Pipeline(checked, Entries.BOTH, Options.defaults()).listings();
        for (Stage stage : List.of(Stage.LLVM, Stage.PTX)) {
            files.generateFile(stage.fileName(checked.file()), DeepStack.call(() -> listings.text(stage)));
        }
    }
}
