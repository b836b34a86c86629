import * as vscode from 'vscode';
import { CodeLensRequest, LanguageClient, RequestType, State } from 'vscode-languageclient/node';
import type { Compiler } from './compiler.ts';
import { setting } from './settings.ts';
import { SOURCES } from './sources.ts';
import type { Link } from './views/links.ts';
import type { Stage } from './views/stages.ts';

interface ViewParams {
  textDocument: { uri: string };
  stage: string;
  options: { arch: string; optimized: boolean };
}

export interface ViewResult {
  text: string;
  /** The version of the source that the text and the links were made from. */
  version: number;
  links: Link[];
}

const VIEW = new RequestType<ViewParams, ViewResult, void>('mg/view');

/** The `mgc lsp` process. */
export class Server {
  readonly #compiler: Compiler;
  readonly #log = vscode.window.createOutputChannel('Mountain Goat', { log: true });
  readonly #status = vscode.languages.createLanguageStatusItem('mg.server', SOURCES);
  readonly #checked = new vscode.EventEmitter<vscode.Uri>();
  #client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  /** Fires when the server has checked a file, as it also does when an import or a data file changes. */
  readonly onDidCheck = this.#checked.event;

  constructor(compiler: Compiler) {
    this.#compiler = compiler;
    this.#status.name = 'Mountain Goat';
    this.#status.command = { command: 'mg.restartServer', title: 'Restart' };
  }

  async restart(): Promise<void> {
    this.#client = this.#stop().then(() => this.#start());
    await this.#client;
  }

  async view(source: vscode.Uri, stage: Stage, cancellation: vscode.CancellationToken): Promise<ViewResult> {
    const client = await this.#client;
    if (!client) throw new Error('The language server is not running.');
    const textDocument = { uri: client.code2ProtocolConverter.asUri(source) };
    const options = { arch: setting('architecture', source), optimized: stage.optimized ?? false };
    return client.sendRequest(VIEW, { textDocument, stage: stage.name, options }, cancellation);
  }

  /** Makes VS Code ask again for the code lenses of the sources in sight. */
  async refreshLenses(): Promise<void> {
    // A server that failed to start was reported then.
    const lenses = (await this.#client.catch(() => undefined))?.getFeature(CodeLensRequest.method);
    for (const { document } of vscode.window.visibleTextEditors) {
      lenses?.getProvider(document)?.onDidChangeCodeLensEmitter.fire();
    }
  }

  async dispose(): Promise<void> {
    await this.#stop();
    vscode.Disposable.from(this.#status, this.#checked, this.#log).dispose();
  }

  async #start(): Promise<LanguageClient> {
    this.#show(State.Stopped);
    const client = new LanguageClient('mg', 'Mountain Goat', this.#compiler.commandLine('lsp'), {
      documentSelector: SOURCES,
      outputChannel: this.#log,
      middleware: {
        handleDiagnostics: (file, diagnostics, next) => {
          next(file, diagnostics);
          this.#checked.fire(file);
        },
      },
    });
    client.onDidChangeState(({ newState }) => this.#show(newState));
    await client.start();
    return client;
  }

  async #stop(): Promise<void> {
    // A server that failed to start, or has died, was reported then.
    await this.#client.then((client) => client?.dispose()).catch(() => undefined);
  }

  #show(state: State): void {
    const { Information, Error } = vscode.LanguageStatusSeverity;
    const alive = state === State.Starting || state === State.Running;
    this.#status.busy = state === State.Starting;
    this.#status.severity = alive ? Information : Error;
    this.#status.text = alive ? 'mgc' : 'mgc is not running';
  }
}
