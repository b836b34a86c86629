// What the extension repeats of the compiler must stay true of it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import manifest from '../../package.json' with { type: 'json' };

function mgc(...args: string[]): string {
  return execFileSync('../../target/dist/mgc/bin/mgc', args, { encoding: 'utf8', stdio: 'pipe' });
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

test('the example on the front page has no errors', (context) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'mg-example-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const example = /```mg\n([^`]*)/.exec(readFileSync('README.md', 'utf8'))?.[1];
  assert.ok(example);
  writeFileSync(path.join(folder, 'example.mg'), example);
  assert.match(mgc('check', '--shapes', folder), /tensor/);
});
