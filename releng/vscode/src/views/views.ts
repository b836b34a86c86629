import * as vscode from 'vscode';
import { reportingFailure } from '../messages.ts';
import type { Server } from '../server.ts';
import { isSource, sameUri, tabsOf } from '../sources.ts';
import { addressUri, parseAddress, VIEW_SCHEME, type Address } from './address.ts';
import { GeneratedFiles } from './files.ts';
import { followMoves } from './moves.ts';
import { View } from './view.ts';

/** The open views, as read-only documents that follow their sources. */
export class Views implements vscode.Disposable {
  readonly #server: Server;
  readonly #views = new Map<string, View>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #files = new GeneratedFiles((uri) => {
    const address = parseAddress(uri);
    return address && this.at(address).text;
  });
  readonly #listeners: vscode.Disposable;

  /** Fires when a view's state, or the text that it shows, or the set of visible editors has changed. */
  readonly onDidChange = this.#changed.event;

  constructor(server: Server) {
    this.#server = server;
    this.#listeners = vscode.Disposable.from(
      this.#changed,
      vscode.workspace.registerFileSystemProvider(VIEW_SCHEME, this.#files, {
        isReadonly: true,
        isCaseSensitive: true,
      }),
      vscode.workspace.onDidRenameFiles(({ files }) => reportingFailure(followMoves(files))),
      vscode.window.onDidChangeVisibleTextEditors(() => this.#wake()),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0) return;
        if (isSource(document)) this.#invalidate(document.uri);
        if (this.find(document.uri)) this.#changed.fire();
      }),
      server.onDidCheck((source) => this.#invalidate(source)),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('mg.architecture')) this.#views.forEach((view) => view.invalidate());
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length > 0) this.#forgetClosed();
      }),
    );
    this.#wake();
  }

  get all(): View[] {
    return [...this.#views.values()];
  }

  get visible(): View[] {
    return this.all.filter((view) => view.editors.length > 0);
  }

  find(uri: vscode.Uri): View | undefined {
    return this.#views.get(uri.toString());
  }

  at(address: Address): View {
    const view = this.find(addressUri(address)) ?? new View(address, this.#server, this.announce);
    this.#views.set(view.uri.toString(), view);
    return view;
  }

  dispose(): void {
    this.#views.forEach((view) => view.cancel());
    this.#listeners.dispose();
  }

  readonly announce = (view: View): void => {
    if (!view.compiling) this.#files.touch(view.uri);
    this.#changed.fire();
  };

  #invalidate(source: vscode.Uri): void {
    for (const view of this.all) {
      if (sameUri(view.source, source)) view.invalidate();
    }
  }

  #wake(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      const address = parseAddress(document.uri);
      if (!address) continue;
      if (document.languageId !== address.stage.language) {
        void vscode.languages.setTextDocumentLanguage(document, address.stage.language);
      }
      void this.at(address).refresh();
    }
    this.#changed.fire();
  }

  #forgetClosed(): void {
    for (const view of this.all) {
      const tabs = tabsOf(view.uri);
      const sourceIsGone = view.source.scheme === 'untitled' && tabsOf(view.source).length === 0;
      if (sourceIsGone) void vscode.window.tabGroups.close(tabs);
      if (sourceIsGone || tabs.length === 0) {
        view.cancel();
        this.#views.delete(view.uri.toString());
      }
    }
  }
}
