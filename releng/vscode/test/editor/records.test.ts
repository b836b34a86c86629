import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { Workbench } from './workbench.ts';

const SOURCE = 'net.mg';

const PROGRAM = `param rate = 0.25
type Net = {gain: tensor[d x 2], bias: tensor[1 x 2]}
def model(p: Net, x: tensor[n x d]) = x @ p.gain + p.bias
let net = {gain: ones(3, 2), bias: zeros(1, 2)}
let both = {first: net, second: net}
let test = ones(4, 3)
while sum(net) > 1 and not false {
  let loss = mean(map(row => row ** 2, model(net, test)))
  if loss < 0.5 {
    break
  } else {
    print f"loss {loss + 7:.3f} of {both["first"].gain[0, 0]} now"
  }
  let net = net - rate * grad(loss, net) / 10
}
test "shapes" {
  assert rank(ones(2)) == 1
}
`;

let code: Workbench;
const source = () => code.editor(SOURCE);

async function expectSaved(text: string): Promise<void> {
  await expect(async () => {
    await code.press('Control+s');
    expect(readFileSync(code.file(SOURCE), 'utf8')).toBe(text);
  }).toPass({ timeout: 60_000 });
}

test.describe.configure({ mode: 'serial' });

test.beforeAll(async ({ browser }) => {
  code = await Workbench.start(browser, {
    files: () => ({ [SOURCE]: PROGRAM }),
    settings: { 'editor.minimap.enabled': false },
    window: { viewport: { width: 1300, height: 750 } },
  });
  await code.open(SOURCE);
});

test.afterAll(() => code.stop());

test('a large record has a short hint, and a field is renamed wherever its record goes', async () => {
  await expect(source()).toContainText(/both:\s\{first,\ssecond\}\s=/);
  await code.goTo(3, 46);
  await code.press('F2');
  await expect(source().locator('.rename-input')).toBeFocused();
  await code.page.keyboard.type('scale\n');
  await expectSaved(PROGRAM.replaceAll('gain', 'scale'));
});

test('a dot lists the fields with their shapes, and branches indent as they are typed', async () => {
  await code.goTo(19, 1);
  await code.page.keyboard.type('if 1 {\nprint net.');
  await expect(source().locator('.suggest-widget .monaco-list-row')).toHaveText([/scale.*3x2/, /bias.*1x2/]);
  await code.page.screenshot({ path: test.info().outputPath('records.png') });
  await code.press('Enter', 'ArrowDown', 'End');
  await code.page.keyboard.type(' else {\nprint 2');
  await expectSaved(`${PROGRAM.replaceAll('gain', 'scale')}if 1 {\n  print net.scale\n} else {\n  print 2\n}`);
});
