import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wordsOf } from '../../src/words.ts';

test('quotes keep blanks, and nothing else is special', () => {
  assert.deepEqual(wordsOf(` -O1 data="my 'own'.csv"  '' $HOME\\*`), ['-O1', "data=my 'own'.csv", '', '$HOME\\*']);
  assert.deepEqual(wordsOf('  '), []);
});

test('an open quote is refused', () => {
  assert.throws(() => wordsOf('-O1 a="b'), /not closed/);
});
