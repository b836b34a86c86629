package org.mg.codegen.xtext;

import java.nio.file.Path;
import java.util.Collection;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.naming.QualifiedName;
import org.eclipse.xtext.resource.IDefaultResourceDescriptionStrategy;
import org.eclipse.xtext.resource.IResourceDescription;
import org.eclipse.xtext.resource.IResourceDescriptions;
import org.eclipse.xtext.resource.impl.DefaultResourceDescription;
import org.eclipse.xtext.resource.impl.DefaultResourceDescriptionManager;
import org.mg.dsl.MgResource;

/**
 * Tells an incremental builder to build a file again when one that it imports has changed. Xtext's index keeps a file's
 * "imported names"; ours are the paths of the files that the checker read.
 */
final class ImportTracker extends DefaultResourceDescriptionManager {
    @Override
    protected IResourceDescription internalGetResourceDescription(
            Resource resource, IDefaultResourceDescriptionStrategy strategy) {
        return new DefaultResourceDescription(resource, strategy, getCache()) {
            @Override
            public Iterable<QualifiedName> getImportedNames() {
                return ((MgResource) resource)
                        .check().inputs().stream().map(ImportTracker::name).toList();
            }
        };
    }

    @Override
    public boolean isAffected(
            Collection<IResourceDescription.Delta> changes,
            IResourceDescription candidate,
            IResourceDescriptions index) {
        Collection<QualifiedName> imported = getImportedNames(candidate);
        return changes.stream()
                .flatMap(change -> MgResource.localPath(change.getUri()).stream())
                .anyMatch(changed -> imported.contains(name(changed)));
    }

    private static QualifiedName name(Path file) {
        return QualifiedName.create(file.normalize().toString());
    }
}
