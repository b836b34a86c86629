import * as vscode from 'vscode';

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** Generated texts as read-only files. Unlike those of a content provider, their tabs come back with the window. */
export class GeneratedFiles implements vscode.FileSystemProvider {
  readonly #textOf: (uri: vscode.Uri) => string | undefined;
  readonly #changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  /** VS Code reads a file again only if this has grown. */
  #modified = Date.now();

  readonly onDidChangeFile = this.#changed.event;
  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  constructor(textOf: (uri: vscode.Uri) => string | undefined) {
    this.#textOf = textOf;
  }

  touch(uri: vscode.Uri): void {
    this.#modified++;
    this.#changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  readFile(uri: vscode.Uri): Uint8Array {
    const text = this.#textOf(uri);
    if (text === undefined) throw vscode.FileSystemError.FileNotFound(uri);
    return Buffer.from(text);
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    return { type: vscode.FileType.File, ctime: 0, mtime: this.#modified, size: this.readFile(uri).length };
  }

  readDirectory(): [] {
    return [];
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }
}
