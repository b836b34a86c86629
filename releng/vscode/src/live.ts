import * as vscode from 'vscode';
import type { Feeds } from './feeds.ts';
import { offerTrust } from './run.ts';
import type { Server } from './server.ts';
import { isSource, sameUri } from './sources.ts';

/** The toggle for live values. While it is on, the server runs the source that was last active, and shows them as hints. */
export class LiveValues implements vscode.Disposable {
  readonly #server: Server;
  readonly #feeds: Feeds;
  readonly #status = vscode.window.createStatusBarItem('mg.live', vscode.StatusBarAlignment.Right, 101);
  readonly #subscriptions: vscode.Disposable;
  #isOn = false;
  #followed: vscode.Uri | undefined;

  constructor(server: Server, feeds: Feeds) {
    this.#server = server;
    this.#feeds = feeds;
    this.#status.name = 'Live Values';
    this.#status.text = '$(pulse) Live values';
    this.#status.tooltip = 'The file runs after each edit, and writes no files. Click to turn this off.';
    this.#status.command = 'mg.toggleLiveValues';
    this.#subscriptions = vscode.Disposable.from(
      this.#status,
      vscode.window.onDidChangeActiveTextEditor(() => this.#followActiveSource()),
      server.onDidStart(() => this.#follow(this.#followed)),
    );
  }

  async toggle(): Promise<void> {
    if (!vscode.workspace.isTrusted) return offerTrust();
    this.#isOn = !this.#isOn;
    if (this.#isOn) {
      this.#status.show();
      this.#followActiveSource();
    } else {
      this.#status.hide();
      this.#follow(undefined);
    }
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** A file from outside the workspace is not one that the user has trusted. */
  #followActiveSource(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (!this.#isOn || !document || !isSource(document) || (this.#followed && sameUri(document.uri, this.#followed)))
      return;
    const isOurs = !this.#followed || document.isUntitled || vscode.workspace.getWorkspaceFolder(document.uri);
    if (isOurs) this.#follow(document.uri);
  }

  #follow(source: vscode.Uri | undefined): void {
    this.#followed = source;
    this.#server.live(source && this.#feeds.emptied(source, 'live'));
  }
}
