import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const QUIET = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'workbench.enableExperiments': false,
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'never',
};

export interface CodeServer {
  readonly url: string;
  readonly password: string;
  /** Empty at first. */
  readonly workspace: string;
  stop(): Promise<void>;
}

function required(variable: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`${variable} is not set; releng/vscode/build.sh sets it`);
  return value;
}

/** VS Code's server on a free loopback port, with a new home and the packaged extension. */
export async function startCodeServer(settings: object): Promise<CodeServer> {
  const home = mkdtempSync(path.join(tmpdir(), 'mg vscode '));
  const workspace = path.join(home, 'my models');
  const data = path.join(home, 'data');
  mkdirSync(workspace);
  mkdirSync(path.join(data, 'User'), { recursive: true });
  writeFileSync(path.join(data, 'User', 'settings.json'), JSON.stringify({ ...QUIET, ...settings }));

  // The package's own launcher splits arguments at spaces.
  const node = path.join(required('MG_CODE_SERVER'), 'bin/node');
  const common = [
    path.join(required('MG_CODE_SERVER'), 'share/code-server/out/node/entry.js'),
    '--user-data-dir',
    data,
  ];
  common.push('--disable-telemetry', '--disable-update-check');
  const password = randomUUID();
  const env = { PATH: '/usr/bin:/bin', HOME: home, LANG: 'C.UTF-8', EXTENSIONS_GALLERY: '{}', PASSWORD: password };
  execFileSync(node, [...common, '--install-extension', required('MG_VSIX')], { env });

  const server = spawn(node, [...common, '--bind-addr', '127.0.0.1:0', '--disable-proxy'], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ended = once(server, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (chunk) => (log += String(chunk)));
    server.stdout.on('data', (chunk) => {
      const address = /HTTP server listening on (\S+)\s/.exec((log += String(chunk)))?.[1];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`code-server ended early:\n${log}`)), reject);
  });

  async function stop(): Promise<void> {
    // Its whole process group, which has the extension host and the language server.
    if (server.pid !== undefined) process.kill(-server.pid, 'SIGKILL');
    await ended;
    rmSync(home, { recursive: true, maxRetries: 10 });
  }
  return { url, password, workspace, stop };
}
