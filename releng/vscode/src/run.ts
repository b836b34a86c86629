import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Compiler } from './compiler.ts';
import type { Feeds } from './feeds.ts';
import { setting } from './settings.ts';
import { wordsOf } from './words.ts';

/** Runs a program as a task, which gives it a terminal and a way to stop it. No shell sees the file's name. */
export async function run(
  compiler: Compiler,
  feeds: Feeds,
  source: vscode.TextDocument,
  flags: string[] = [],
): Promise<void> {
  if (!vscode.workspace.isTrusted) return offerTrust();
  const file = await saved(source);
  if (!file) return;
  const unsafe = [file.fsPath, ...flags].find((word) => /\$\{.*\}/.test(word));
  if (unsafe) throw new Error(`Cannot run ${unsafe}: VS Code would take the \${...} in it for a variable.`);

  // A window without a folder may start terminals only in the home folder.
  const cwd = vscode.workspace.workspaceFolders?.length ? path.dirname(file.fsPath) : homedir();
  const name = path.relative(cwd, file.fsPath);
  const device = flags.some((flag) => /^--device(=|$)/.test(flag)) ? [] : ['--device', setting('device', file)];
  const { command, args } = compiler.commandLine('run', ...device, name.replace(/^(?=[-@])/, './'), ...flags);
  const task = new vscode.Task(
    // VS Code tells tasks apart by this, and restarts one that is still running.
    { type: 'mgc', file: file.fsPath, flags },
    vscode.workspace.getWorkspaceFolder(file) ?? vscode.TaskScope.Workspace,
    ['Run', vscode.workspace.asRelativePath(file), ...flags].join(' '),
    'mgc',
    new vscode.ProcessExecution(command, args, { cwd, env: { MG_FEED: feeds.emptied(file).folder } }),
  );
  task.presentationOptions = { clear: true, echo: false, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

/** Asks for params and flags, and offers those that this file had last. */
export async function runWithArguments(
  compiler: Compiler,
  feeds: Feeds,
  source: vscode.TextDocument,
  memory: vscode.Memento,
): Promise<void> {
  const key = `arguments of ${source.uri.toString()}`;
  const line = await vscode.window.showInputBox({
    prompt: 'Params and flags for mgc run',
    placeHolder: 'rate=0.01 --device sim',
    value: memory.get(key, ''),
  });
  if (line === undefined) return;
  await memory.update(key, line);
  await run(compiler, feeds, source, wordsOf(line));
}

/** Gives nothing if the user declines to name a new file, or the file cannot be written. */
export async function saved(source: vscode.TextDocument): Promise<vscode.Uri | undefined> {
  if (source.isUntitled) return vscode.workspace.save(source.uri);
  return !source.isDirty || (await source.save()) ? source.uri : undefined;
}

export async function offerTrust(): Promise<void> {
  const message = 'A program can write files, so it runs only in a workspace that you trust.';
  if (await vscode.window.showWarningMessage(message, 'Manage Workspace Trust')) {
    await vscode.commands.executeCommand('workbench.trust.manage');
  }
}
