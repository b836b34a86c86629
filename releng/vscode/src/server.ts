import * as vscode from 'vscode';
import {
  CodeLensRequest,
  LanguageClient,
  RequestType,
  State,
  type SymbolInformation,
} from 'vscode-languageclient/node';
import type { Compiler } from './compiler.ts';
import type { Feed } from './feeds.ts';
import type { Look, Picture } from './panels/messages.ts';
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

const PICTURES = new RequestType<Look & { feed: string; scale: number | undefined }, { pictures: Picture[] }, void>(
  'mg/pictures',
);
const TESTS = new RequestType<{ textDocument?: { uri: string } }, SymbolInformation[] | null, void>('mg/tests');
const VIEW = new RequestType<ViewParams, ViewResult, void>('mg/view');

/** The `mgc lsp` process. */
export class Server {
  readonly #compiler: Compiler;
  readonly #log = vscode.window.createOutputChannel('Mountain Goat', { log: true });
  readonly #status = vscode.languages.createLanguageStatusItem('mg.server', SOURCES);
  readonly #checked = new vscode.EventEmitter<vscode.Uri>();
  readonly #started = new vscode.EventEmitter<void>();
  #client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  /** Fires when the server has checked a file, as it also does when an import or a data file changes. */
  readonly onDidCheck = this.#checked.event;

  /** Fires after a restart too, when the server has forgotten what it was told. */
  readonly onDidStart = this.#started.event;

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
    const client = await this.#running();
    const textDocument = { uri: client.code2ProtocolConverter.asUri(source) };
    const options = { arch: setting('architecture', source), optimized: stage.optimized ?? false };
    return client.sendRequest(VIEW, { textDocument, stage: stage.name, options }, cancellation);
  }

  /** As SVG, or with a scale as PNG. */
  async pictures({ folder }: Feed, look: Look, scale?: number): Promise<Picture[]> {
    return (await (await this.#running()).sendRequest(PICTURES, { ...look, feed: folder, scale })).pictures;
  }

  /** Of one source, or of all files. Gives nothing if the source has been closed, or the server has ended. */
  async tests(source: vscode.Uri | undefined): Promise<vscode.SymbolInformation[] | undefined> {
    try {
      const client = await this.#running();
      const which = source ? { textDocument: { uri: client.code2ProtocolConverter.asUri(source) } } : {};
      return await client.protocol2CodeConverter.asSymbolInformations(await client.sendRequest(TESTS, which));
    } catch {
      return undefined;
    }
  }

  /** Turns live values on for the feed's source, or off. A server that is not running is told when it starts. */
  live(feed: Feed | undefined): void {
    this.#running()
      .then((client) =>
        client.sendNotification(
          'mg/live',
          feed ? { textDocument: { uri: client.code2ProtocolConverter.asUri(feed.source) }, feed: feed.folder } : {},
        ),
      )
      .catch(() => undefined);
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
    vscode.Disposable.from(this.#status, this.#checked, this.#started, this.#log).dispose();
  }

  async #running(): Promise<LanguageClient> {
    const client = await this.#client;
    if (!client) throw new Error('The language server is not running.');
    return client;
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
    client.onDidChangeState(({ newState }) => {
      this.#show(newState);
      if (newState === State.Running) this.#started.fire();
    });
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
