// Each request of `mgc dap`, from the client that VS Code's makers test debuggers with.
import { DebugClient } from '@vscode/debugadapter-testsupport';
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';

const PROGRAM = `def half(a: tensor[n]) {
  return a / 2
}
param size = 1
let w = {v: ones(size)}
for step in range(4) {
  let w = {v: half(w.v)}
}
assert w.v > 1
`;

const THREAD = { threadId: 1 };

async function started(context: test.TestContext, text: string): Promise<{ client: DebugClient; program: string }> {
  const folder = mkdtempSync(path.join(tmpdir(), 'mg-dap-'));
  const program = path.join(folder, 'größe 1.mg');
  writeFileSync(program, text);
  const client = new DebugClient('../../target/dist/mgc/bin/mgc', 'dap', 'mg');
  client.defaultTimeout = 60_000;
  await client.start();
  context.after(async () => {
    await client.stop();
    rmSync(folder, { recursive: true });
  });
  return { client, program };
}

async function placeAfter(client: DebugClient, request: () => Promise<unknown>): Promise<string> {
  const [stop] = await Promise.all([client.waitForEvent('stopped'), request()]);
  const [top] = (await client.stackTraceRequest(THREAD)).body.stackFrames;
  return `${(stop.body as { reason: string }).reason} ${top?.line} ${top?.name}`;
}

test('a program is stepped through, inspected and failed', async (context) => {
  const { client, program } = await started(context, PROGRAM);
  await client.hitBreakpoint({ program, args: ['size=3'] }, { path: program, line: 7 });
  assert.equal((await client.threadsRequest()).body.threads.length, 1);

  assert.equal(await placeAfter(client, () => client.stepInRequest(THREAD)), 'step 2 half(n = 3)');
  assert.equal(await placeAfter(client, () => client.stepOutRequest(THREAD)), 'step 7 größe 1, step = 0');
  assert.equal(await placeAfter(client, () => client.nextRequest(THREAD)), 'step 6 größe 1, step = 1');
  assert.equal(await placeAfter(client, () => client.stepBackRequest(THREAD)), 'step 7 größe 1, step = 0');
  await client.setBreakpointsRequest({ source: { path: program }, breakpoints: [{ line: 7, condition: 'step == 2' }] });
  assert.equal(await placeAfter(client, () => client.continueRequest(THREAD)), 'breakpoint 7 größe 1, step = 2');

  const [locals] = (await client.scopesRequest({ frameId: 1 })).body.scopes;
  const { variables } = (await client.variablesRequest({ variablesReference: locals?.variablesReference ?? 0 })).body;
  assert.deepEqual(
    variables.map(({ name, value }) => `${name} = ${value}`),
    ['size = 3', 'step = 2', 'w = {v}'],
  );
  assert.equal((await client.evaluateRequest({ expression: 'sum(w)', frameId: 1 })).body.result, '0.75');
  const cells = await client.customRequest('mg/cells', { expression: 'w.v', rows: 1, columns: 1 });
  assert.deepEqual((cells.body as { texts: unknown }).texts, [['0.25']]);
  assert.deepEqual(((await client.customRequest('mg/tensor', { expression: 'w.v' })).body as { axes: unknown }).axes, [
    'size',
  ]);
  await assert.rejects(client.customRequest('mg/saveTensor', { expression: 'w', path: 'w.npy' }), /is a record/);
  await assert.rejects(client.setVariableRequest({ variablesReference: 1, name: 'w', value: '1' }), /does not offer/);

  assert.equal(await placeAfter(client, () => client.continueRequest(THREAD)), 'exception 9 größe 1');
  assert.match((await client.exceptionInfoRequest(THREAD)).body.exceptionId, /mg\.assert/);
  assert.equal(await placeAfter(client, () => client.reverseContinueRequest(THREAD)), 'breakpoint 7 größe 1, step = 2');
  await client.setExceptionBreakpointsRequest({ filters: [] });
  const [exit] = await Promise.all([client.waitForEvent('exited'), client.continueRequest(THREAD)]);
  assert.deepEqual(exit.body, { exitCode: 134 });
});

test('an endless program is paused and terminated', async (context) => {
  const { client, program } = await started(context, 'while true {\n}\n');
  assert.match(
    await placeAfter(client, () =>
      Promise.all([client.configurationSequence(), client.launch({ program, stopOnEntry: true })]),
    ),
    /^entry 1/,
  );
  await client.continueRequest(THREAD);
  assert.match(await placeAfter(client, () => client.pauseRequest(THREAD)), /^pause 1/);
  await Promise.all([client.waitForEvent('terminated'), client.terminateRequest()]);
});
