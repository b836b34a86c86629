import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, watch, type FSWatcher } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';

/** A folder in which the runs of one source leave their pictures and their profile. */
export interface Feed {
  readonly source: vscode.Uri;
  readonly folder: string;
}

/** Makes the feeds, and tells when a run has written to one. */
export class Feeds implements vscode.Disposable {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #written = new vscode.EventEmitter<{ feed: Feed; file: string }>();
  readonly #emptied = new vscode.EventEmitter<Feed>();
  #root: string | undefined;

  readonly onDidWrite = this.#written.event;
  readonly onDidEmpty = this.#emptied.event;

  /** Live values have a feed of their own, since they run beside other runs. */
  emptied(source: vscode.Uri, use: 'run' | 'live' = 'run'): Feed {
    this.#root ??= mkdtempSync(path.join(tmpdir(), 'mg-feeds-'));
    const name = createHash('sha256').update(`${use} ${source.toString()}`).digest('hex').slice(0, 16);
    const feed = { source, folder: path.join(this.#root, name) };
    mkdirSync(feed.folder, { recursive: true });
    for (const file of readdirSync(feed.folder)) rmSync(path.join(feed.folder, file), { force: true });
    if (!this.#watchers.has(name)) {
      this.#watchers.set(
        name,
        watch(feed.folder, (_, file) => this.#written.fire({ feed, file: file ?? '' })),
      );
    }
    this.#emptied.fire(feed);
    return feed;
  }

  dispose(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    if (this.#root) rmSync(this.#root, { recursive: true, force: true });
    vscode.Disposable.from(this.#written, this.#emptied).dispose();
  }
}
