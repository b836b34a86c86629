import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Compiler } from './compiler.ts';
import { setting } from './settings.ts';

/** Runs a program as a task, which gives it a terminal and a way to stop it. No shell sees the file's name. */
export async function run(compiler: Compiler, source: vscode.TextDocument): Promise<void> {
  if (!vscode.workspace.isTrusted) return offerTrust();
  const file = await saved(source);
  if (!file) return;
  if (/\$\{.*\}/.test(file.fsPath)) {
    throw new Error(`Cannot run ${file.fsPath}: VS Code would take the \${...} in its path for a variable.`);
  }

  // A window without a folder may start terminals only in the home folder.
  const cwd = vscode.workspace.workspaceFolders?.length ? path.dirname(file.fsPath) : homedir();
  const name = path.relative(cwd, file.fsPath);
  const { command, args } = compiler.commandLine('run', '--device', setting('device', file), '--', name);
  const task = new vscode.Task(
    { type: 'process' },
    vscode.workspace.getWorkspaceFolder(file) ?? vscode.TaskScope.Workspace,
    `Run ${path.basename(name)}`,
    'mgc',
    new vscode.ProcessExecution(command, args, { cwd }),
  );
  task.presentationOptions = { clear: true, echo: false, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

/** Gives nothing if the user declines to name a new file, or the file cannot be written. */
async function saved(source: vscode.TextDocument): Promise<vscode.Uri | undefined> {
  if (source.isUntitled) return vscode.workspace.save(source.uri);
  return !source.isDirty || (await source.save()) ? source.uri : undefined;
}

async function offerTrust(): Promise<void> {
  const message = 'A program can write files, so it runs only in a workspace that you trust.';
  if (await vscode.window.showWarningMessage(message, 'Manage Workspace Trust')) {
    await vscode.commands.executeCommand('workbench.trust.manage');
  }
}
