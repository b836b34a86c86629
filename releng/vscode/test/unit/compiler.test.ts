// What the extension repeats of the compiler must stay true of it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import snippets from '../../language/snippets.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };

function mgc(...args: string[]): string {
  return execFileSync('../../target/dist/mgc/bin/mgc', args, { encoding: 'utf8', stdio: 'pipe' });
}

/** The text that a snippet leaves when its placeholders are kept. */
function expanded(body: string[]): string {
  const defaults = new Map<string, string>();
  const mirror = (text: string) => text.replace(/\$(\d)/g, (_, stop: string) => defaults.get(stop) ?? '');
  return body.join('\n').replace(/\$\{(\d):([^}]*)\}|\$\d/g, (whole, stop?: string, text?: string) => {
    const value = mirror(text ?? whole);
    if (stop) defaults.set(stop, value);
    return value;
  });
}

test("the extension has the compiler's version", () => {
  assert.equal(mgc('--version'), `mgc ${manifest.version}\n`);
});

test("the architectures are the compiler's", () => {
  const source = readFileSync('../../org.mg.codegen/src/main/java/org/mg/codegen/machine/Gpu.java', 'utf8');
  const setting = manifest.contributes.configuration.properties['mg.architecture'];
  assert.deepEqual(setting.enum, source.toLowerCase().match(/(?<=^ {4})sm_\d+/gm));
  assert.equal(setting.enumDescriptions.length, setting.enum.length);
});

test('the snippets, and the example on the front page, have no errors', (context) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'mg-snippets-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const example = /```mg\n([^`]*)/.exec(readFileSync('README.md', 'utf8'))?.[1];
  assert.ok(example);
  [example, ...Object.values(snippets).map(({ body }) => expanded(body))].forEach((program, index) =>
    writeFileSync(path.join(folder, `${index}.mg`), program),
  );
  assert.match(mgc('check', '--shapes', folder), /loss/);
});
