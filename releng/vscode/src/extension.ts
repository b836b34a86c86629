import * as vscode from 'vscode';
import { selectArchitecture } from './architecture.ts';
import { Compiler } from './compiler.ts';
import { launchOf, offerDebugging } from './debug.ts';
import { Feeds } from './feeds.ts';
import { generatePtx } from './generatePtx.ts';
import { LiveValues } from './live.ts';
import { reportingFailure } from './messages.ts';
import { Pictures } from './panels/pictures.ts';
import { viewTensor, type ChosenVariable } from './panels/tensor.ts';
import { showProfiles } from './profile.ts';
import { run, runWithArguments, saved } from './run.ts';
import { Server } from './server.ts';
import { sourceOf, type Target } from './sources.ts';
import { Tests } from './testing.ts';
import { goToSource, linkCursors } from './views/cursors.ts';
import { pickStage, showView } from './views/show.ts';
import { LLVM, PTX, type Stage } from './views/stages.ts';
import { showViewStatus } from './views/status.ts';
import { Views } from './views/views.ts';

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const compiler = new Compiler(context.extensionPath);
  const server = (running = new Server(compiler));
  const views = new Views(server);
  const feeds = new Feeds();
  const pictures = new Pictures(context.extensionUri, server, feeds);
  const live = new LiveValues(server, feeds);

  // Menus pass a second argument too, which is no line.
  const show = async (stage: Stage | undefined, target: Target, line?: unknown) =>
    stage && showView(views, await sourceOf(target), stage, typeof line === 'number' ? line : undefined);

  const commands: Record<string, (target: Target, line: unknown) => Promise<unknown>> = {
    'mg.run': async (target) => run(compiler, feeds, await sourceOf(target)),
    'mg.profile': async (target) => run(compiler, feeds, await sourceOf(target), ['--profile', '--device', 'cpu']),
    'mg.debug': async (target) => {
      const file = await saved(await sourceOf(target));
      return file && vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(file), launchOf(file));
    },
    'mg.viewTensor': (chosen) => viewTensor(context.extensionUri, chosen as ChosenVariable | undefined),
    'mg.toggleLiveValues': () => live.toggle(),
    'mg.showPictures': () => {
      pictures.show();
      return Promise.resolve();
    },
    'mg.runWithArguments': async (target) =>
      runWithArguments(compiler, feeds, await sourceOf(target), context.workspaceState),
    'mg.goToSource': () => goToSource(views),
    'mg.generatePtx': async (target) => generatePtx(server, await sourceOf(target)),
    'mg.showPtx': (target, line) => show(PTX, target, line),
    'mg.showLlvm': (target, line) => show(LLVM, target, line),
    'mg.showStage': async (target) => show(await pickStage(), target),
    'mg.selectArchitecture': selectArchitecture,
    'mg.restartServer': () => server.restart(),
  };

  context.subscriptions.push(
    views,
    feeds,
    pictures,
    live,
    new Tests(server, compiler),
    offerDebugging(compiler, feeds),
    showProfiles(feeds),
    linkCursors(views),
    showViewStatus(views),
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(name, (target: Target, line: unknown) => reportingFailure(command(target, line))),
    ),
    // VS Code renews code lenses after a delay, and drops the renewal if the editor loses the focus meanwhile.
    // A source beside its view would keep old lenses, or none, until it had the focus again.
    vscode.window.onDidChangeActiveTextEditor(() => server.refreshLenses()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('mg.compilerPath')) void reportingFailure(server.restart());
    }),
  );
  void reportingFailure(server.restart());
}

export async function deactivate(): Promise<void> {
  await running?.dispose();
}
