import path from 'node:path';
import * as vscode from 'vscode';
import type { Compiler } from './compiler.ts';
import type { Feeds } from './feeds.ts';
import { run, saved } from './run.ts';
import { sourceOf } from './sources.ts';

/** Starts `mgc dap`. Without a launch.json, F5 debugs the file in the editor. */
export function offerDebugging(compiler: Compiler, feeds: Feeds): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugAdapterDescriptorFactory('mg', {
      createDebugAdapterDescriptor: () => {
        const { command, args } = compiler.commandLine('dap');
        return new vscode.DebugAdapterExecutable(command, args);
      },
    }),
    vscode.debug.registerDebugConfigurationProvider('mg', {
      resolveDebugConfiguration: async (_, given) => {
        if (given.type) return given;
        const file = await saved(await sourceOf(undefined));
        return file && { ...given, ...launchOf(file) };
      },
      resolveDebugConfigurationWithSubstitutedVariables: async (folder, given) => {
        const { program, args, noDebug } = given as { program?: unknown; args?: string[]; noDebug?: boolean };
        if (typeof program !== 'string') return given;
        const file = vscode.Uri.file(path.resolve(folder?.uri.fsPath ?? '', program));
        if (!noDebug) return { ...given, program: file.fsPath, feed: feeds.emptied(file).folder };
        await run(compiler, feeds, await sourceOf(file), args);
        return undefined;
      },
    }),
  );
}

export function launchOf(file: vscode.Uri): vscode.DebugConfiguration {
  return { type: 'mg', request: 'launch', name: path.basename(file.fsPath), program: file.fsPath };
}
