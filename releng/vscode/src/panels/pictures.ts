import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Feed, Feeds } from '../feeds.ts';
import { messageOf, reportingFailure } from '../messages.ts';
import type { Server } from '../server.ts';
import type { FromPictures, Look, ToPictures } from './messages.ts';
import { openPanel } from './panel.ts';

const MILLISECONDS_BETWEEN_FRAMES = 200;
const EXPORTED = { width: 720, height: 440, dark: false };

/** The panel that shows the pictures of the latest run as they come. It opens by itself at a run's first. */
export class Pictures implements vscode.Disposable {
  readonly #extension: vscode.Uri;
  readonly #server: Server;
  readonly #subscriptions: vscode.Disposable;
  /** The feeds whose runs have not drawn yet. A panel that the user closes stays closed for the others. */
  readonly #fresh = new Set<string>();
  #panel: vscode.WebviewPanel | undefined;
  #feed: Feed | undefined;
  #look: Look | undefined;
  #isDrawing = false;
  #isOutdated = false;

  constructor(extension: vscode.Uri, server: Server, feeds: Feeds) {
    this.#extension = extension;
    this.#server = server;
    this.#subscriptions = vscode.Disposable.from(
      feeds.onDidEmpty(({ folder }) => this.#fresh.add(folder)),
      feeds.onDidWrite(({ feed, file }) => {
        if (!file.endsWith('.picture')) return;
        if (this.#fresh.has(feed.folder) && existsSync(path.join(feed.folder, file))) {
          this.#fresh.delete(feed.folder);
          this.#feed = feed;
          this.show();
        }
        if (feed.folder === this.#feed?.folder) void this.#draw();
      }),
    );
  }

  show(): void {
    if (!this.#panel) {
      this.#panel = openPanel(this.#extension, 'pictures', 'Pictures');
      this.#panel.onDidDispose(() => (this.#panel = this.#look = undefined));
      this.#panel.webview.onDidReceiveMessage((message: FromPictures) => {
        if (message.kind === 'export') return reportingFailure(this.#export(message.number, message.title));
        this.#look = message.look;
        return this.#draw();
      });
    }
    if (!this.#panel.visible) this.#panel.reveal(undefined, true);
  }

  dispose(): void {
    this.#panel?.dispose();
    this.#subscriptions.dispose();
  }

  /** Changes that come while it draws make one more frame. */
  async #draw(): Promise<void> {
    this.#isOutdated = true;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    while (this.#isOutdated && this.#look) {
      this.#isOutdated = false;
      const message: ToPictures = await (
        this.#feed ? this.#server.pictures(this.#feed, this.#look) : Promise.resolve([])
      ).then(
        (pictures) => ({ kind: 'pictures', pictures }),
        (failure: unknown) => ({ kind: 'problem', text: messageOf(failure) }),
      );
      await this.#panel?.webview.postMessage(message);
      await sleep(MILLISECONDS_BETWEEN_FRAMES);
    }
    this.#isDrawing = false;
  }

  async #export(number: number, title: string): Promise<void> {
    const feed = this.#feed;
    if (!feed) return;
    const name = title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'picture';
    const target = await vscode.window.showSaveDialog({
      defaultUri: feed.source.scheme === 'file' ? vscode.Uri.joinPath(feed.source, '..', `${name}.svg`) : undefined,
      filters: { Pictures: ['svg', 'png'] },
    });
    if (!target) return;
    const look = { ...EXPORTED, logarithmic: this.#look?.logarithmic ?? [] };
    const drawn = await this.#server.pictures(feed, look, /\.png$/i.test(target.path) ? 2 : undefined);
    const picture = drawn.find((one) => one.number === number);
    if (!picture) throw new Error('The picture is gone, since the program has been run again.');
    await vscode.workspace.fs.writeFile(target, Buffer.from(picture.image, 'base64'));
  }
}
