import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bandsOf, joined, linksAtSelection, linksAtViewLine, linksFromLine, ownLines } from '../../src/views/links.ts';

function span(line: number, from: number, to = from, endLine = line) {
  return { start: { line, character: from }, end: { line: endLine, character: to } };
}

// 0  def f(a) {
// 1    let b = exp(a) + 1
// 2    return sum(
// 3      b * 2)
// 4  }
const kernel = { source: span(1, 10, 20), firstLine: 5, lastLine: 30 };
const exp = { source: span(1, 10, 16), firstLine: 10, lastLine: 12 };
const expAgain = { ...exp, firstLine: 20, lastLine: 22 };
const doubling = { source: span(3, 4, 9), firstLine: 13, lastLine: 13 };
const sum = { source: span(2, 9, 10, 3), firstLine: 40, lastLine: 50 };
const links = [sum, kernel, exp, doubling, expAgain];

test('a cursor finds all the code of the smallest expression around it', () => {
  assert.deepEqual(linksAtSelection(links, span(1, 12)), [exp, expAgain]);
  assert.deepEqual(linksAtSelection(links, span(1, 16)), [exp, expAgain]);
  assert.deepEqual(linksAtSelection(links, span(1, 17)), [kernel]);
  assert.deepEqual(linksAtSelection(links, span(3, 6)), [doubling]);
  assert.deepEqual(linksAtSelection(links, span(3, 1)), [sum]);
});

test('outside any expression, a cursor finds what begins on its line', () => {
  assert.deepEqual(linksAtSelection(links, span(1, 0)), [kernel, exp, expAgain]);
  assert.deepEqual(linksAtSelection(links, span(4, 0)), []);
});

test('a selection finds all that it covers', () => {
  assert.deepEqual(linksAtSelection(links, span(2, 0, 0, 4)), [sum, doubling]);
});

test("a def's first line leads to the first code of its body", () => {
  assert.deepEqual(linksFromLine(links, 0), [kernel, exp, expAgain]);
  assert.deepEqual(linksFromLine(links, 2), [sum]);
  assert.deepEqual(linksFromLine(links, 4), []);
});

test('a line of the view belongs to its narrowest link', () => {
  assert.deepEqual(linksAtViewLine(links, 22), [exp, expAgain]);
  assert.deepEqual(linksAtViewLine(links, 23), [kernel]);
  assert.deepEqual(linksAtViewLine(links, 31), []);
});

test("an operation's own lines are its instructions, or without any its kernel", () => {
  const addition = { ...kernel, firstLine: 25, lastLine: 26 };
  assert.deepEqual(ownLines([addition, kernel]), [{ firstLine: 25, lastLine: 26 }]);
  assert.deepEqual(ownLines([kernel]), [{ firstLine: 5, lastLine: 30 }]);
  assert.deepEqual(ownLines([]), []);
});

test('bands cover the linked lines once each', () => {
  assert.deepEqual(bandsOf(links), [
    { sourceLine: 1, firstLine: 5, lastLine: 12 },
    { sourceLine: 3, firstLine: 13, lastLine: 13 },
    { sourceLine: 1, firstLine: 14, lastLine: 30 },
    { sourceLine: 2, firstLine: 40, lastLine: 50 },
  ]);
  assert.deepEqual(bandsOf([]), []);
});

test('stretches that nest or touch are joined', () => {
  assert.deepEqual(joined([sum, exp, kernel]), [
    { firstLine: 5, lastLine: 30 },
    { firstLine: 40, lastLine: 50 },
  ]);
  assert.deepEqual(joined([doubling, exp]), [{ firstLine: 10, lastLine: 13 }]);
});
