<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <!-- Kinds of file -->

  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="org.mg.dsl.ui.source" name="Mountain Goat Source" file-extensions="mg"
                  base-type="org.eclipse.core.runtime.text" default-charset="UTF-8" priority="high"/>
    <content-type id="org.mg.dsl.ui.ptx" name="PTX" file-extensions="ptx"
                  base-type="org.eclipse.core.runtime.text" default-charset="UTF-8" priority="low"/>
    <content-type id="org.mg.dsl.ui.llvm" name="LLVM IR" file-extensions="ll"
                  base-type="org.eclipse.core.runtime.text" default-charset="UTF-8" priority="low"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editorContentTypeBinding contentTypeId="org.mg.dsl.ui.source" editorId="org.eclipse.ui.genericeditor.GenericEditor"/>
    <editorContentTypeBinding contentTypeId="org.mg.dsl.ui.ptx" editorId="org.eclipse.ui.genericeditor.GenericEditor"/>
    <editorContentTypeBinding contentTypeId="org.mg.dsl.ui.llvm" editorId="org.eclipse.ui.genericeditor.GenericEditor"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.icons">
    <icon contentType="org.mg.dsl.ui.source" icon="icons/file.svg"/>
    <icon contentType="org.mg.dsl.ui.ptx" icon="icons/ptx.svg"/>
    <icon contentType="org.mg.dsl.ui.llvm" icon="icons/llvm.svg"/>
  </extension>
  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="org.mg.dsl.ui.editingSource">
      <with variable="activeContexts">
        <iterate operator="or" ifEmpty="false">
          <equals value="org.mg.dsl.ui.editorScope"/>
        </iterate>
      </with>
    </definition>
    <definition id="org.mg.dsl.ui.atWork">
      <or>
        <reference definitionId="org.mg.dsl.ui.editingSource"/>
        <with variable="activeWorkbenchWindow.activePerspective">
          <equals value="org.mg.dsl.ui.perspective"/>
        </with>
      </or>
    </definition>
    <definition id="org.mg.dsl.ui.stopped">
      <with variable="debugContext">
        <iterate ifEmpty="false"><instanceof value="org.mg.dsl.ui.debug.Frame"/></iterate>
      </with>
    </definition>
    <definition id="org.mg.dsl.ui.pathMayBeUsed">
      <with variable="element">
        <instanceof value="org.eclipse.core.resources.IResource"/>
        <or>
          <test property="org.eclipse.core.resources.projectNature" value="org.mg.dsl.ui.nature"/>
          <test property="org.eclipse.core.resources.extension" value="mg"/>
        </or>
      </with>
    </definition>
    <definition id="org.mg.dsl.ui.sourcesSelected">
      <iterate ifEmpty="false">
        <adapt type="org.eclipse.core.resources.IResource">
          <test property="org.eclipse.core.resources.extension" value="mg"/>
        </adapt>
      </iterate>
    </definition>
  </extension>

  <!-- The editor -->

  <extension point="org.eclipse.ui.genericeditor.presentationReconcilers">
    <presentationReconciler contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.syntax.Colouring:SOURCE"/>
    <presentationReconciler contentType="org.mg.dsl.ui.ptx" class="org.mg.dsl.ui.syntax.Colouring:ASSEMBLY"/>
    <presentationReconciler contentType="org.mg.dsl.ui.llvm" class="org.mg.dsl.ui.syntax.Colouring:LLVM"/>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <stylesheet uri="css/dark.css">
      <themeid refid="org.eclipse.e4.ui.css.theme.e4_dark"/>
    </stylesheet>
  </extension>
  <extension point="org.eclipse.core.filebuffers.documentSetup">
    <participant contentTypeId="org.mg.dsl.ui.source" class="org.mg.dsl.ui.syntax.BracketMatcher$Partitioning"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.characterPairMatchers">
    <provider contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.syntax.BracketMatcher"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.autoEditStrategies">
    <autoEditStrategy contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.typing.AutoIndent"/>
    <autoEditStrategy contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.typing.BracketCloser"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.reconcilers">
    <reconciler contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.editor.EditorFeatures"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.foldingReconcilers">
    <foldingReconciler contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.editor.FoldUpdater$Installer"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.highlightReconcilers">
    <highlightReconciler contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.editor.OccurrenceHighlighter$Installer"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.hoverProviders">
    <hoverProvider contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.assist.SourceHover" id="org.mg.dsl.ui.hovers"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.contentAssistProcessors">
    <contentAssistProcessor contentType="org.mg.dsl.ui.source" class="org.mg.dsl.ui.assist.ContentAssist"/>
  </extension>
  <extension point="org.eclipse.ui.workbench.texteditor.hyperlinkDetectors">
    <hyperlinkDetector id="org.mg.dsl.ui.definitions" name="Mountain Goat Declaration"
                       targetId="org.eclipse.ui.genericeditor.GenericEditor"
                       class="org.mg.dsl.ui.navigation.DefinitionLinks"/>
  </extension>
  <extension point="org.eclipse.core.expressions.propertyTesters">
    <propertyTester id="org.mg.dsl.ui.sourceInput" namespace="org.mg.dsl.ui" properties="isSource"
                    type="org.eclipse.ui.IEditorInput" class="org.mg.dsl.ui.editor.ShapeMinings$SourceInputTester"/>
  </extension>
  <extension point="org.eclipse.ui.workbench.texteditor.codeMiningProviders">
    <codeMiningProvider id="org.mg.dsl.ui.shapes" label="Mountain Goat shapes" class="org.mg.dsl.ui.editor.ShapeMinings">
      <enabledWhen>
        <with variable="editorInput">
          <and>
            <instanceof value="org.eclipse.ui.IEditorInput"/>
            <test property="org.mg.dsl.ui.isSource"/>
          </and>
        </with>
      </enabledWhen>
    </codeMiningProvider>
  </extension>
  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="org.eclipse.ui.texteditor.ITextEditor" class="org.mg.dsl.ui.outline.OutlinePage$Factory">
      <adapter type="org.eclipse.ui.views.contentoutline.IContentOutlinePage"/>
    </factory>
  </extension>
  <extension point="org.eclipse.search.searchResultViewPages">
    <viewPage id="org.mg.dsl.ui.references" searchResultClass="org.mg.dsl.ui.navigation.ReferenceResult"
              class="org.mg.dsl.ui.navigation.ReferencePage"/>
  </extension>

  <!-- Moving files -->

  <extension point="org.eclipse.ltk.core.refactoring.renameParticipants">
    <renameParticipant id="org.mg.dsl.ui.pathsOnRename" name="Mountain Goat paths"
                       class="org.mg.dsl.ui.rename.PathUpdate$OnRename">
      <enablement><reference definitionId="org.mg.dsl.ui.pathMayBeUsed"/></enablement>
    </renameParticipant>
  </extension>
  <extension point="org.eclipse.ltk.core.refactoring.moveParticipants">
    <moveParticipant id="org.mg.dsl.ui.pathsOnMove" name="Mountain Goat paths"
                     class="org.mg.dsl.ui.rename.PathUpdate$OnMove">
      <enablement><reference definitionId="org.mg.dsl.ui.pathMayBeUsed"/></enablement>
    </moveParticipant>
  </extension>

  <!-- Problems -->

  <extension point="org.eclipse.core.resources.markers" id="org.mg.dsl.ui.problem" name="Mountain Goat Problem">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="true"/>
  </extension>
  <extension point="org.eclipse.ui.ide.markerResolution">
    <markerResolutionGenerator markerType="org.mg.dsl.ui.problem" class="org.mg.dsl.ui.fixes.MarkerFixes"/>
  </extension>
  <extension point="org.eclipse.core.resources.natures" id="org.mg.dsl.ui.nature" name="Mountain Goat">
    <runtime>
      <run class="org.mg.dsl.ui.problems.MgNature"/>
    </runtime>
    <builder id="org.mg.dsl.ui.builder"/>
  </extension>
  <extension point="org.eclipse.core.resources.builders" id="org.mg.dsl.ui.builder" name="Mountain Goat Checker">
    <builder hasNature="true">
      <run class="org.mg.dsl.ui.problems.MgBuilder"/>
    </builder>
  </extension>
  <extension point="org.eclipse.ui.ide.projectConfigurators">
    <projectConfigurator label="Mountain Goat" class="org.mg.dsl.ui.problems.ProjectDetector"/>
  </extension>
  <extension point="org.eclipse.ui.ide.projectNatureImages">
    <image id="org.mg.dsl.ui.natureImage" natureId="org.mg.dsl.ui.nature" icon="icons/nature.svg"/>
  </extension>

  <!-- Commands, keys and menus -->

  <extension point="org.eclipse.ui.contexts">
    <context id="org.mg.dsl.ui.editorScope" name="Editing Mountain Goat Source"
             parentId="org.eclipse.ui.genericeditor.genericEditorContext"/>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <category id="org.mg.dsl.ui.commands" name="Mountain Goat"/>
    <command id="org.mg.dsl.ui.generatePtx" name="Generate PTX" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.generate.Generate$Ptx"/>
    <command id="org.mg.dsl.ui.generateLlvm" name="Generate LLVM IR" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.generate.Generate$Llvm"/>
    <command id="org.mg.dsl.ui.format" name="Format" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.typing.Format"/>
    <command id="org.mg.dsl.ui.toggleComment" name="Toggle Comment" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.typing.ToggleComment"/>
    <command id="org.mg.dsl.ui.rename" name="Rename" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.rename.RenameHandler"/>
    <command id="org.mg.dsl.ui.extractLet" name="Extract Let" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.fixes.Refactor:Extract a let"/>
    <command id="org.mg.dsl.ui.extractDef" name="Extract Def" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.fixes.Refactor:Extract a def"/>
    <command id="org.mg.dsl.ui.inline" name="Inline" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.fixes.Refactor:Inline"/>
    <command id="org.mg.dsl.ui.quickOutline" name="Quick Outline" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.navigation.QuickOutline"/>
    <command id="org.mg.dsl.ui.openSymbol" name="Open Mountain Goat Symbol" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.navigation.OpenSymbol"/>
    <command id="org.mg.dsl.ui.callHierarchy" name="Open Call Hierarchy" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.navigation.CallHierarchyView$Open"/>
    <command id="org.mg.dsl.ui.addNature" name="Add Mountain Goat Nature" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.problems.ProjectDetector$AddNature"/>
  </extension>
  <extension point="org.eclipse.ui.commandImages">
    <image commandId="org.mg.dsl.ui.generatePtx" icon="icons/ptx.svg"/>
    <image commandId="org.mg.dsl.ui.generateLlvm" icon="icons/llvm.svg"/>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="org.eclipse.ui.genericeditor.findReferences" class="org.mg.dsl.ui.navigation.FindReferences">
      <activeWhen>
        <and>
          <reference definitionId="org.mg.dsl.ui.editingSource"/>
          <!-- Naming the part ranks this above handlers that ask only about the editor. -->
          <with variable="activePart">
            <instanceof value="org.eclipse.ui.texteditor.ITextEditor"/>
          </with>
        </and>
      </activeWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M1+M3+P" commandId="org.mg.dsl.ui.generatePtx" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M3+I" commandId="org.mg.dsl.ui.generateLlvm" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M2+F" commandId="org.mg.dsl.ui.format" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+/" commandId="org.mg.dsl.ui.toggleComment" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+7" commandId="org.mg.dsl.ui.toggleComment" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+R" commandId="org.mg.dsl.ui.rename" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+L" commandId="org.mg.dsl.ui.extractLet" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+M" commandId="org.mg.dsl.ui.extractDef" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+I" commandId="org.mg.dsl.ui.inline" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+O" commandId="org.mg.dsl.ui.quickOutline" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M2+T" commandId="org.mg.dsl.ui.openSymbol" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M3+H" commandId="org.mg.dsl.ui.callHierarchy" contextId="org.mg.dsl.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.ui.main.menu?after=edit">
      <menu id="org.mg.dsl.ui.sourceMenu" label="Source" mnemonic="S">
        <command commandId="org.mg.dsl.ui.toggleComment"/>
        <command commandId="org.mg.dsl.ui.format"/>
        <command commandId="org.mg.dsl.ui.liveValues" style="toggle"/>
        <separator name="generate" visible="true"/>
        <command commandId="org.mg.dsl.ui.generatePtx"/>
        <command commandId="org.mg.dsl.ui.generateLlvm"/>
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </menu>
      <menu id="org.mg.dsl.ui.refactorMenu" label="Refactor" mnemonic="t">
        <command commandId="org.mg.dsl.ui.rename" label="Rename..."/>
        <command commandId="org.mg.dsl.ui.extractLet"/>
        <command commandId="org.mg.dsl.ui.extractDef"/>
        <command commandId="org.mg.dsl.ui.inline"/>
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </menu>
    </menuContribution>
    <menuContribution locationURI="menu:navigate?after=open.ext">
      <command commandId="org.eclipse.ui.edit.text.open.hyperlink" label="Open Declaration">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.callHierarchy">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.quickOutline">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.openSymbol" label="Open Symbol...">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.projectConfigure?after=additions">
      <command commandId="org.mg.dsl.ui.addNature" icon="icons/goat.svg">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.eclipse.core.resources.IProject">
              <test property="org.eclipse.core.resources.open"/>
              <not><test property="org.eclipse.core.resources.projectNature" value="org.mg.dsl.ui.nature"/></not>
            </adapt>
          </iterate>
        </visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:#TextEditorContext?before=additions">
      <separator name="org.mg.dsl.ui.source" visible="true"/>
      <command commandId="org.eclipse.ui.edit.text.open.hyperlink" label="Open Declaration">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.callHierarchy">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.rename" label="Rename...">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.format">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.generatePtx">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.generateLlvm">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.navigator.ProjectExplorer#PopupMenu?after=additions">
      <command commandId="org.mg.dsl.ui.generatePtx">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.sourcesSelected"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.generateLlvm">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.sourcesSelected"/></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.eclipse.ui.main.toolbar?after=additions">
      <toolbar id="org.mg.dsl.ui.toolbar" label="Mountain Goat">
        <command commandId="org.mg.dsl.ui.generatePtx">
          <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
        </command>
        <command commandId="org.mg.dsl.ui.generateLlvm">
          <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
        </command>
        <command commandId="org.mg.dsl.ui.liveValues" style="toggle" tooltip="Live Values">
          <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
        </command>
        <command commandId="org.mg.dsl.ui.reverseContinue">
          <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
        </command>
        <command commandId="org.mg.dsl.ui.stepBack">
          <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
        </command>
      </toolbar>
    </menuContribution>
  </extension>

  <!-- Running -->

  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="org.mg.dsl.ui.program" name="Mountain Goat Program" modes="run,debug,profile"
                             delegate="org.mg.dsl.ui.launch.ProgramLauncher"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTypeImages">
    <launchConfigurationTypeImage id="org.mg.dsl.ui.programImage" configTypeID="org.mg.dsl.ui.program" icon="icons/goat.svg"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTabGroups">
    <launchConfigurationTabGroup id="org.mg.dsl.ui.programTabs" type="org.mg.dsl.ui.program"
                                 description="Run a Mountain Goat program" class="org.mg.dsl.ui.launch.ProgramTab$Group">
      <launchMode mode="run"/>
      <launchMode mode="debug" perspective="org.mg.dsl.ui.perspective" description="Debug a Mountain Goat program, on the CPU"/>
      <launchMode mode="profile" description="Show the time that each line takes, on the CPU"/>
    </launchConfigurationTabGroup>
  </extension>
  <extension point="org.eclipse.debug.ui.launchShortcuts">
    <shortcut id="org.mg.dsl.ui.runShortcut" label="Mountain Goat Program" modes="run,debug,profile" icon="icons/goat.svg"
              class="org.mg.dsl.ui.launch.RunShortcut">
      <configurationType id="org.mg.dsl.ui.program"/>
      <contextualLaunch>
        <enablement>
          <with variable="selection">
            <count value="1"/>
            <reference definitionId="org.mg.dsl.ui.sourcesSelected"/>
          </with>
        </enablement>
      </contextualLaunch>
    </shortcut>
  </extension>
  <extension point="org.eclipse.core.runtime.adapters">
    <!-- Run As is offered for what declares this adapter. The factory is never called. -->
    <factory adaptableType="org.eclipse.core.resources.IFile" class="">
      <adapter type="org.eclipse.debug.ui.actions.ILaunchable"/>
    </factory>
  </extension>
  <extension point="org.eclipse.debug.ui.consoleLineTrackers">
    <consoleLineTracker id="org.mg.dsl.ui.consoleLinks" processType="org.mg.dsl.ui.program"
                        class="org.mg.dsl.ui.launch.ConsoleLinks"/>
  </extension>

  <!-- Debugging -->

  <extension point="org.eclipse.core.resources.markers" id="org.mg.dsl.ui.breakpoint" name="Mountain Goat Breakpoint">
    <super type="org.eclipse.debug.core.lineBreakpointMarker"/>
    <persistent value="true"/>
  </extension>
  <extension point="org.eclipse.debug.core.breakpoints">
    <breakpoint id="org.mg.dsl.ui.breakpoint" name="Mountain Goat Breakpoints" markerType="org.mg.dsl.ui.breakpoint"
                class="org.mg.dsl.ui.debug.SourceBreakpoint"/>
  </extension>
  <extension point="org.eclipse.debug.ui.toggleBreakpointsTargetFactories">
    <toggleTargetFactory id="org.mg.dsl.ui.breakpointToggle" class="org.mg.dsl.ui.debug.BreakpointToggle$Factory">
      <enablement><reference definitionId="org.mg.dsl.ui.editingSource"/></enablement>
    </toggleTargetFactory>
  </extension>
  <extension point="org.eclipse.ui.editorActions">
    <editorContribution id="org.mg.dsl.ui.gutter" targetID="org.eclipse.ui.genericeditor.GenericEditor">
      <action id="org.mg.dsl.ui.gutterDoubleClick" actionID="RulerDoubleClick" label="Toggle Breakpoint"
              class="org.eclipse.debug.ui.actions.RulerToggleBreakpointActionDelegate"/>
    </editorContribution>
  </extension>
  <extension point="org.eclipse.debug.ui.debugModelPresentations">
    <debugModelPresentation id="org.mg.dsl.ui" class="org.mg.dsl.ui.debug.Presentation"/>
  </extension>
  <extension point="org.eclipse.debug.ui.debugModelContextBindings">
    <modelContextBinding debugModelId="org.mg.dsl.ui" contextId="org.eclipse.debug.ui.debugging"/>
  </extension>
  <extension point="org.eclipse.debug.core.watchExpressionDelegates">
    <watchExpressionDelegate debugModel="org.mg.dsl.ui" delegateClass="org.mg.dsl.ui.debug.Watches"/>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <command id="org.mg.dsl.ui.stepBack" name="Step Back" categoryId="org.mg.dsl.ui.commands"/>
    <command id="org.mg.dsl.ui.reverseContinue" name="Reverse Continue" categoryId="org.mg.dsl.ui.commands"/>
    <command id="org.mg.dsl.ui.editBreakpoint" name="Edit Breakpoint" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.debug.EditBreakpoint">
      <commandParameter id="inGutter" name="At the line that was clicked" optional="true"/>
    </command>
    <command id="org.mg.dsl.ui.viewTensor" name="View Tensor" categoryId="org.mg.dsl.ui.commands"
             defaultHandler="org.mg.dsl.ui.tensors.TensorView$Open"/>
    <command id="org.mg.dsl.ui.liveValues" name="Live Values" categoryId="org.mg.dsl.ui.commands"
             description="Run the file after each edit, and show its values" defaultHandler="org.mg.dsl.ui.editor.LiveValues"/>
  </extension>
  <extension point="org.eclipse.ui.commandImages">
    <image commandId="org.mg.dsl.ui.stepBack" icon="icons/step-back.svg"/>
    <image commandId="org.mg.dsl.ui.reverseContinue" icon="icons/reverse.svg"/>
    <image commandId="org.mg.dsl.ui.viewTensor" icon="icons/value.svg"/>
    <image commandId="org.mg.dsl.ui.liveValues" icon="icons/live.svg"/>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="org.mg.dsl.ui.stepBack" class="org.mg.dsl.ui.debug.GoBack:STEP_BACK">
      <enabledWhen><reference definitionId="org.mg.dsl.ui.stopped"/></enabledWhen>
    </handler>
    <handler commandId="org.mg.dsl.ui.reverseContinue" class="org.mg.dsl.ui.debug.GoBack:REVERSE_CONTINUE">
      <enabledWhen><reference definitionId="org.mg.dsl.ui.stopped"/></enabledWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M2+F6" commandId="org.mg.dsl.ui.stepBack" contextId="org.eclipse.debug.ui.debugging"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.ui.run?endof=stepGroup">
      <command commandId="org.mg.dsl.ui.stepBack">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
      </command>
      <command commandId="org.mg.dsl.ui.reverseContinue">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.atWork"/></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="menu:org.eclipse.ui.run?endof=lineBreakpointGroup">
      <command commandId="org.mg.dsl.ui.editBreakpoint" label="Edit Breakpoint...">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:#TextRulerContext?after=debug">
      <command commandId="org.mg.dsl.ui.editBreakpoint" label="Edit Breakpoint...">
        <parameter name="inGutter" value="true"/>
        <visibleWhen><reference definitionId="org.mg.dsl.ui.editingSource"/></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.debug.ui.BreakpointView?after=additions">
      <command commandId="org.mg.dsl.ui.editBreakpoint" label="Edit Breakpoint...">
        <visibleWhen><iterate ifEmpty="false"><instanceof value="org.mg.dsl.ui.debug.SourceBreakpoint"/></iterate></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.debug.ui.VariableView?after=variableGroup">
      <command commandId="org.mg.dsl.ui.viewTensor">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.stopped"/></visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.debug.ui.ExpressionView?after=expressionGroup">
      <command commandId="org.mg.dsl.ui.viewTensor">
        <visibleWhen><reference definitionId="org.mg.dsl.ui.stopped"/></visibleWhen>
      </command>
    </menuContribution>
  </extension>

  <!-- Views, wizards and preferences -->

  <extension point="org.eclipse.ui.views">
    <category id="org.mg.dsl.ui.views" name="Mountain Goat"/>
    <view id="org.mg.dsl.ui.ptxView" name="PTX" icon="icons/ptx.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.views.PtxView"/>
    <view id="org.mg.dsl.ui.llvmView" name="LLVM IR" icon="icons/llvm.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.views.LlvmView"/>
    <view id="org.mg.dsl.ui.stagesView" name="Stages" icon="icons/stages.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.views.StagesView"/>
    <view id="org.mg.dsl.ui.callHierarchy" name="Call Hierarchy" icon="icons/function.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.navigation.CallHierarchyView"/>
    <view id="org.mg.dsl.ui.tensor" name="Tensor" icon="icons/value.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.tensors.TensorView"/>
    <view id="org.mg.dsl.ui.pictures" name="Pictures" icon="icons/pictures.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.feeds.PicturesView"/>
    <view id="org.mg.dsl.ui.tests" name="Tests" icon="icons/test.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.testing.TestsView"/>
    <view id="org.mg.dsl.ui.manual" name="Manual" icon="icons/goat.svg" category="org.mg.dsl.ui.views"
          class="org.mg.dsl.ui.help.ManualView"/>
  </extension>
  <extension point="org.eclipse.ui.intro">
    <intro id="org.mg.dsl.ui.welcome" label="Welcome" icon="icons/goat.svg" class="org.mg.dsl.ui.help.WelcomePage"/>
  </extension>
  <extension point="org.eclipse.ui.perspectives">
    <perspective id="org.mg.dsl.ui.perspective" name="Mountain Goat" icon="icons/goat.svg"
                 class="org.mg.dsl.ui.workbench.Perspective"/>
  </extension>
  <extension point="org.eclipse.ui.newWizards">
    <category id="org.mg.dsl.ui.wizards" name="Mountain Goat"/>
    <wizard id="org.mg.dsl.ui.newProject" name="Mountain Goat Project" icon="icons/goat.svg" project="true"
            category="org.mg.dsl.ui.wizards" finalPerspective="org.mg.dsl.ui.perspective"
            class="org.mg.dsl.ui.workbench.NewProjectWizard"/>
    <wizard id="org.mg.dsl.ui.newFile" name="Mountain Goat File" icon="icons/file.svg"
            category="org.mg.dsl.ui.wizards" class="org.mg.dsl.ui.workbench.NewFileWizard"/>
  </extension>
  <extension point="org.eclipse.ui.navigator.navigatorContent">
    <commonWizard type="new" wizardId="org.mg.dsl.ui.newFile" menuGroupId="org.mg.dsl.ui.wizards">
      <enablement>
        <adapt type="org.eclipse.core.resources.IResource">
          <test property="org.eclipse.core.resources.projectNature" value="org.mg.dsl.ui.nature"/>
        </adapt>
      </enablement>
    </commonWizard>
  </extension>
  <extension point="org.eclipse.core.runtime.preferences">
    <initializer class="org.mg.dsl.ui.preferences.PreferenceDefaults"/>
  </extension>
  <extension point="org.eclipse.ui.preferencePages">
    <page id="org.mg.dsl.ui.preferences" name="Mountain Goat" class="org.mg.dsl.ui.preferences.MainPage"/>
    <page id="org.mg.dsl.ui.colours" name="Syntax Colouring" category="org.mg.dsl.ui.preferences"
          class="org.mg.dsl.ui.preferences.ColoursPage"/>
  </extension>
</plugin>
