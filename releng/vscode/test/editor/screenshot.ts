import { expect, test } from '@playwright/test';
import { Workbench } from './workbench.ts';

const PROGRAM = `# Scales each row to unit length.
def unit(a: tensor[n x d]) {
  let squares = row_sum(a * a)
  return a * (1 / sqrt(squares + 1e-9))
}

let x = unit(normal(1, 200, 3))
let y = x @ [[2], [-1], [0.5]]
let w = zeros(3, 1)
for step in range(100) {
  let miss = x @ w - y
  let loss = mean(miss ** 2)
  let w = w - 0.5 * grad(loss, w)
}
print "weights", w
`;

test('the picture for the manual', async ({ browser }) => {
  const code = await Workbench.start(browser, {
    files: () => ({ 'fit.mg': PROGRAM }),
    settings: {
      'security.workspace.trust.enabled': false,
      'workbench.colorTheme': 'Dark Modern',
      'workbench.activityBar.location': 'hidden',
      'breadcrumbs.enabled': false,
      'editor.minimap.enabled': false,
      'editor.fontFamily': 'DejaVu Sans Mono',
      'editor.cursorBlinking': 'solid',
      'editor.lightbulb.enabled': 'off',
    },
    window: { viewport: { width: 1200, height: 470 } },
  });
  try {
    await code.open('fit.mg');
    await expect(code.editor('fit.mg')).toContainText('200x1');
    await code.page.mouse.move(0, 0);
    await code.press('Control+b', 'Control+k', 'v');
    await expect(code.editor('fit.ptx')).toBeVisible();
    await code.goTo(4, 20);
    await expect.poll(() => code.highlighted('fit.ptx')).toContainEqual(expect.stringContaining('sqrt'));
    await code.page.locator('.part.editor').screenshot({ path: '../../docs/images/vscode.png' });
  } finally {
    await code.stop();
  }
});
