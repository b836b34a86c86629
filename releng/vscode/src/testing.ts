import { execFile } from 'node:child_process';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Compiler } from './compiler.ts';
import { launchOf } from './debug.ts';
import { offerTrust, saved } from './run.ts';
import type { Server } from './server.ts';
import { setting } from './settings.ts';

/** A line of `mgc test --format json`. */
interface Result {
  line: number;
  passed: boolean;
  message: string;
  output: string;
}

/** The `test` blocks in the Testing view, under their files. */
export class Tests implements vscode.Disposable {
  readonly #controller = vscode.tests.createTestController('mg', 'Mountain Goat');
  readonly #server: Server;
  readonly #compiler: Compiler;
  readonly #subscriptions: vscode.Disposable;

  constructor(server: Server, compiler: Compiler) {
    this.#server = server;
    this.#compiler = compiler;
    const findAll = () => this.#find(undefined);
    const files = vscode.workspace.createFileSystemWatcher('**/*.mg');
    this.#controller.refreshHandler = findAll;
    this.#controller.createRunProfile(
      'Run',
      vscode.TestRunProfileKind.Run,
      (request, token) => this.#run(request, token),
      true,
    );
    this.#controller.createRunProfile(
      'Debug',
      vscode.TestRunProfileKind.Debug,
      (request) => this.#debug(request),
      true,
    );
    this.#subscriptions = vscode.Disposable.from(
      this.#controller,
      files,
      files.onDidCreate(findAll),
      files.onDidDelete(findAll),
      server.onDidStart(findAll),
      server.onDidCheck((source) => this.#find(source)),
    );
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** In one open source, or in all files. */
  async #find(source: vscode.Uri | undefined): Promise<void> {
    const found = await this.#server.tests(source);
    if (!found) return;
    const files = new Map<string, vscode.TestItem[]>(source ? [[source.toString(), []]] : []);
    if (!source) this.#controller.items.forEach(({ id }) => files.set(id, []));
    for (const { name, location } of found.filter(({ location }) => location.uri.scheme === 'file')) {
      const siblings = files.get(location.uri.toString()) ?? [];
      const namesakes = siblings.filter(({ label }) => label === name).length;
      const test = this.#controller.createTestItem(`${name} ${namesakes}`, name, location.uri);
      test.range = location.range;
      files.set(location.uri.toString(), [...siblings, test]);
    }
    for (const [id, tests] of files) {
      const uri = vscode.Uri.parse(id);
      const file =
        this.#controller.items.get(id) ??
        this.#controller.createTestItem(id, vscode.workspace.asRelativePath(uri), uri);
      file.children.replace(tests);
      if (tests.length > 0) this.#controller.items.add(file);
      else this.#controller.items.delete(id);
    }
  }

  /** Files and single tests, with their sources saved. */
  async #chosen(request: vscode.TestRunRequest): Promise<{ item: vscode.TestItem; file: vscode.Uri }[]> {
    if (!vscode.workspace.isTrusted) return offerTrust().then(() => []);
    const isWanted = (item: vscode.TestItem) => !request.exclude?.includes(item);
    const items = (request.include ?? itemsOf(this.#controller.items))
      .filter(isWanted)
      .flatMap((item) => (testsOf(item).every(isWanted) ? [item] : testsOf(item).filter(isWanted)));
    const chosen = [];
    for (const item of items) {
      const file = item.uri && (await saved(await vscode.workspace.openTextDocument(item.uri)));
      if (file) chosen.push({ item, file });
    }
    return chosen;
  }

  async #run(request: vscode.TestRunRequest, cancellation: vscode.CancellationToken): Promise<void> {
    const run = this.#controller.createTestRun(request);
    try {
      for (const { item, file } of await this.#chosen(request)) {
        testsOf(item).forEach((test) => run.started(test));
        const only = item.range ? ['--line', String(item.range.start.line + 1)] : [];
        const { results, errors } = await this.#mgcTest(file, only, cancellation);
        if (cancellation.isCancellationRequested) return;
        for (const test of testsOf(item)) {
          report(
            run,
            test,
            results.find(({ line }) => line - 1 === test.range?.start.line),
            errors,
          );
        }
      }
    } finally {
      run.end();
    }
  }

  #mgcTest(
    file: vscode.Uri,
    flags: string[],
    cancellation: vscode.CancellationToken,
  ): Promise<{ results: Result[]; errors: string }> {
    const { command, args } = this.#compiler.commandLine(
      'test',
      '--format',
      'json',
      '--device',
      setting('device', file),
      ...flags,
      file.fsPath,
    );
    return new Promise((resolve) => {
      const child = execFile(
        command,
        args,
        { cwd: path.dirname(file.fsPath), maxBuffer: 1 << 28 },
        (_, out, errors) => {
          const whole = out.split('\n').slice(0, -1);
          resolve({ results: whole.map((line) => JSON.parse(line) as Result), errors });
        },
      );
      cancellation.onCancellationRequested(() => child.kill());
    });
  }

  async #debug(request: vscode.TestRunRequest): Promise<void> {
    for (const { item, file } of await this.#chosen(request)) {
      for (const test of testsOf(item)) {
        const launch = { ...launchOf(file), name: test.label, test: (test.range?.start.line ?? 0) + 1 };
        if (!(await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(file), launch))) return;
        await new Promise<void>((resolve) => {
          const waiting = vscode.debug.onDidTerminateDebugSession(() => resolve(void waiting.dispose()));
        });
      }
    }
  }
}

function itemsOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return [...collection].map(([, item]) => item);
}

function testsOf(item: vscode.TestItem): vscode.TestItem[] {
  return item.range ? [item] : itemsOf(item.children);
}

function report(run: vscode.TestRun, test: vscode.TestItem, result: Result | undefined, errors: string): void {
  if (result?.output) run.appendOutput(result.output.replaceAll('\n', '\r\n'), undefined, test);
  if (result?.passed) {
    run.passed(test);
    return;
  }
  const message = new vscode.TestMessage([result?.message, errors].filter(Boolean).join('\n'));
  const place = /^ {2}at (.+?):(\d+):\d+/m.exec(result?.message ?? '');
  if (place?.[1])
    message.location = new vscode.Location(vscode.Uri.file(place[1]), new vscode.Position(Number(place[2]) - 1, 0));
  if (result) run.failed(test, message);
  else run.errored(test, message);
}
