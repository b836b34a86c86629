import * as vscode from 'vscode';
import { messageOf } from '../messages.ts';
import type { Server, ViewResult } from '../server.ts';
import { editorsOf, sameUri } from '../sources.ts';
import { addressUri, type Address } from './address.ts';
import { bandsOf, type Band, type Link } from './links.ts';
import { asComment, type Stage } from './stages.ts';

/** Long enough that a burst of typing costs one compilation. */
const PAUSE_MS = 250;

/** One stage of one source. It compiles only while it can be seen, and keeps its last good text. */
export class View implements Address {
  readonly source: vscode.Uri;
  readonly stage: Stage;
  readonly uri: vscode.Uri;
  /** Why the text does not match the source. */
  problem: string | undefined;
  bands: readonly Band[] = [];
  /** The source line that a code lens asked for. It stands in for the cursor until that moves. */
  requestedLine: number | undefined;

  readonly #server: Server;
  readonly #changed: (view: View) => void;
  #result: ViewResult | undefined;
  #outdated = true;
  #pause: NodeJS.Timeout | undefined;
  #request: vscode.CancellationTokenSource | undefined;

  constructor(address: Address, server: Server, changed: (view: View) => void) {
    this.source = address.source;
    this.stage = address.stage;
    this.uri = addressUri(address);
    this.#server = server;
    this.#changed = changed;
  }

  get text(): string {
    const excuse = this.problem === undefined ? 'Compiling...' : `No ${this.stage.title} yet:\n${this.problem}`;
    return this.#result?.text ?? asComment(excuse, this.stage);
  }

  get editors(): vscode.TextEditor[] {
    return editorsOf(this.uri);
  }

  /** Whether the text is from an earlier source, because the present one has a problem. */
  get stale(): boolean {
    return this.problem !== undefined && this.#result !== undefined;
  }

  get compiling(): boolean {
    return this.#request !== undefined;
  }

  /** None once the source has moved on, since they would point at the wrong text. */
  get links(): readonly Link[] {
    const source = vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, this.source));
    const result = this.problem === undefined ? this.#result : undefined;
    return result && result.version === source?.version ? result.links : [];
  }

  invalidate(): void {
    this.cancel();
    this.#outdated = true;
    this.#pause = setTimeout(() => void this.refresh(), PAUSE_MS);
  }

  async refresh(): Promise<void> {
    if (!this.#outdated || this.editors.length === 0) return;
    this.cancel();
    this.#outdated = false;
    const { token } = (this.#request = new vscode.CancellationTokenSource());
    this.#changed(this);
    const outcome = await this.#compile(token).catch(messageOf);
    if (token.isCancellationRequested) return;

    this.#request = undefined;
    if (typeof outcome === 'string') {
      this.problem = outcome;
      this.bands = [];
    } else {
      this.problem = undefined;
      this.#result = outcome;
      this.bands = bandsOf(outcome.links);
    }
    this.#changed(this);
  }

  cancel(): void {
    clearTimeout(this.#pause);
    this.#request?.cancel();
    this.#request = undefined;
  }

  async #compile(cancellation: vscode.CancellationToken): Promise<ViewResult> {
    // The server knows only open documents, and a view can outlive its source's tab.
    await vscode.workspace.openTextDocument(this.source);
    return this.#server.view(this.source, this.stage, cancellation);
  }
}
